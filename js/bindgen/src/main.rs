//! `pleach-bindgen MODULE FOLDER` writes the finished module and its JavaScript glue to the folder.

mod order;

use std::error::Error;
use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: pleach-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("native").no_modules(true)?.typescript(true);
    bindgen.omit_default_module_path(true).generate(folder)?;
    let module = Path::new(folder).join("native_bg.wasm");
    Ok(fs::write(&module, order::sorted(&fs::read(&module)?)?)?)
}
