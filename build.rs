//! Picks the book's maths font out of `typst-assets`, so that the binary carries one font of many.

fn main() {
    // The binary embeds `book` and `src`, and `include_dir!` does not notice a new file by itself.
    // But a new file is of no use until `SUMMARY.md`, `book.toml` or a module names it, and a change
    // to any of those does rebuild the binary.
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "book")]
    extract_maths_font();
}

#[cfg(feature = "book")]
fn extract_maths_font() {
    const NAME: &[u8] = b"NewCMMath-Book";
    let font = typst_assets::fonts()
        .find(|font| font.windows(NAME.len()).any(|window| window == NAME))
        .expect("typst-assets should hold New Computer Modern Math");
    let out = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(std::path::Path::new(&out).join("maths.otf"), font)
        .expect("OUT_DIR is writable");
}
