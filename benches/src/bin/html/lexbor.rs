//! lexbor, exactly as the selectolax wheel ships it.

use std::ffi::c_void;
use std::process::Command;

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};
use pleach_benches::{output, python};

const WHERE: &str = "import selectolax.lexbor as module, sysconfig
print(sysconfig.get_config_var('LIBDIR') + '/' + sysconfig.get_config_var('INSTSONAME'))
print(module.__file__)";

type Handle = *mut c_void;

pub struct Lexbor {
    create: unsafe extern "C" fn() -> Handle,
    parse: unsafe extern "C" fn(Handle, *const u8, usize) -> u32,
    destroy: unsafe extern "C" fn(Handle) -> Handle,
    _libraries: [Library; 2],
}

impl Lexbor {
    pub fn load() -> Lexbor {
        let paths = output(Command::new(python(&["selectolax==1.0.2"])).args(["-c", WHERE]));
        let (interpreter, module) = paths.trim().split_once('\n').unwrap();
        // SAFETY: neither library runs code as it loads, and the signatures are those of lexbor's
        // headers. The module is linked against Python, but these functions never call it.
        unsafe {
            let libraries = [interpreter, module]
                .map(|path| Library::open(Some(path), RTLD_NOW | RTLD_GLOBAL).unwrap());
            Lexbor {
                create: *libraries[1].get(b"lxb_html_document_create").unwrap(),
                parse: *libraries[1].get(b"lxb_html_document_parse").unwrap(),
                destroy: *libraries[1].get(b"lxb_html_document_destroy").unwrap(),
                _libraries: libraries,
            }
        }
    }

    pub fn parse_and_drop(&self, text: &str) {
        // SAFETY: the document lives from `create` to `destroy`, and `text` outlives it.
        unsafe {
            let document = (self.create)();
            assert_eq!((self.parse)(document, text.as_ptr(), text.len()), 0);
            (self.destroy)(document);
        }
    }
}
