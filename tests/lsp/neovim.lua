-- Drives the server with Neovim's own client, from version 0.7 on. Nothing is saved.
-- luacheck: globals vim

local PATIENCE = 60000

local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. " is not " .. vim.inspect(wanted))
end

local function run()
  vim.cmd("edit site/order.html")
  local config = { name = "pleach", cmd = { os.getenv("PLEACH"), "lsp" }, root_dir = vim.fn.getcwd() }
  local id = (vim.lsp.start or vim.lsp.start_client)(config)
  vim.lsp.buf_attach_client(0, id)
  local client = vim.lsp.get_client_by_id(id)

  -- Each diagnostic is its code, with the text that Neovim marks for it.
  local function wait_for_diagnostics(wanted)
    local found
    vim.wait(PATIENCE, function()
      found = vim.tbl_map(function(it)
        local line = vim.api.nvim_buf_get_lines(0, it.lnum, it.lnum + 1, false)[1] or ""
        return it.code .. " " .. line:sub(it.col + 1, it.end_col)
      end, vim.diagnostic.get(0))
      return vim.deep_equal(found, wanted)
    end)
    expect(found, wanted)
  end

  local function type_line(text)
    vim.api.nvim_buf_set_lines(0, 0, -1, true, { text })
  end

  -- Asks with the cursor just after the first `before` in the line.
  local function ask(method, before, more)
    local _, column = vim.api.nvim_get_current_line():find(before, 1, true)
    vim.api.nvim_win_set_cursor(0, { 1, column })
    local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
    params.range = { start = params.position, ["end"] = params.position }
    params = vim.tbl_extend("force", params, more or {})
    return vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE)[id].result
  end

  local function labels(before)
    return vim.tbl_map(function(item) return item.label end, ask("completion", before))
  end

  local function expect_edit(edit, line)
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
    expect(vim.api.nvim_get_current_line(), line)
  end

  wait_for_diagnostics({ "element-not-allowed <p", "bad-attribute-value variant" })

  type_line('🍵 <ds-button variant="">{{ 1 < 2 }}</ds-button><ds-tabs><</ds-tabs>')
  expect(labels('variant="'), { "primary", "quiet", "danger" })
  expect(labels("<ds-button ")[1], "size")
  expect(labels("<ds-tabs><"), { "ds-tab", "/ds-tabs" })
  assert(ask("hover", "<ds-ta").contents.value:find("(ds-tab+)", 1, true))

  type_line("🍵 <b>Tea</i></b>")
  wait_for_diagnostics({ "dropped-end-tag </i>" })
  expect_edit(ask("codeAction", "Tea<", { context = { diagnostics = {} } })[1].edit, "🍵 <b>Tea</b>")
  wait_for_diagnostics({})
  expect_edit(ask("rename", "<", { newName = "strong" }), "🍵 <strong>Tea</strong>")
  expect(ask("documentSymbol", "<")[1].name, "strong")
end

local is_done, cause = pcall(run)
io.stdout:write(is_done and "all done" or tostring(cause))
vim.cmd(is_done and "qall!" or "cquit!")
