"""An ordinary spider, which knows nothing of pleach. `test_parsel.py` runs it."""

import scrapy
from scrapy.linkextractors import LinkExtractor
from scrapy.loader import ItemLoader


class Teas(scrapy.Spider):
    name = "teas"

    async def start(self):
        yield scrapy.Request(f"http://127.0.0.1:{self.port}/list0.html")

    def parse(self, response):
        names = response.xpath("//table/tr/td/a/text()").getall()
        links = [link.text for link in LinkExtractor().extract_links(response)]
        yield {"by": type(response.selector).__module__, "names": names, "links": links}
        yield from response.follow_all(css="table > tr a", callback=self.parse_tea)
        for onward in response.css("a.next::attr(href)"):
            yield response.follow(onward)
        for link in LinkExtractor(restrict_css="nav").extract_links(response):
            yield response.follow(link, self.parse_form)

    def parse_form(self, response):
        yield scrapy.FormRequest.from_response(response, callback=self.parse_tea)

    def parse_tea(self, response):
        loader = ItemLoader({}, response=response)
        loader.add_css("name", "h1::text")
        loader.add_css("price", ".price::text", re=r"[\d.]+")
        loader.add_css("markup", ".price")
        loader.nested_css("ul").add_xpath("tags", "li/text()")
        loader.add_value("path", response.url.rsplit("/", 1)[1])
        yield {"by": type(loader.selector).__module__, **loader.load_item()}
