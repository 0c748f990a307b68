//! Writes the JavaScript glue for the compiled module: `bindgen MODULE.wasm FOLDER`. Built from the lock file, it
//! always matches the module's version of wasm-bindgen, which an installed tool might not.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] =
        <[_; 3]>::try_from(std::env::args().collect::<Vec<_>>()).map_err(|_| "usage: bindgen MODULE.wasm FOLDER")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
