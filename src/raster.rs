//! Pictures as pixels: PNG, and animated GIF.

use std::sync::Arc;

use kletka_core::scene::svg::Picture;
use kletka_service::Error;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Source;
use resvg::usvg::{Options, Tree};

fn options() -> Options<'static> {
    // The font is built in, so that a picture does not depend on those installed.
    let mut options = Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_source(Source::Binary(Arc::new(font)));
    }
    options.fontdb_mut().set_sans_serif_family("DejaVu Sans");
    options.font_resolver.select_fallback = Box::new(|_, _, _| None);
    options
}

/// A page is opaque, so its premultiplied pixels are also its plain ones. Its first pixel fills any
/// room that it leaves.
fn draw(
    picture: &Picture,
    (width, height): (u32, u32),
    zoom: u32,
    options: &Options,
) -> Result<Pixmap, Error> {
    let tree = Tree::from_str(&picture.svg, options).map_err(Error::new)?;
    let mut pixels = Pixmap::new(width * zoom, height * zoom).expect("a picture has margins");
    resvg::render(&tree, Transform::from_scale(zoom as f32, zoom as f32), &mut pixels.as_mut());
    let paper = pixels.pixels()[0];
    pixels
        .pixels_mut()
        .iter_mut()
        .filter(|pixel| pixel.alpha() == 0)
        .for_each(|pixel| *pixel = paper);
    Ok(pixels)
}

/// The width and height that hold each of some pictures.
pub(crate) fn largest(frames: &[Picture]) -> (u32, u32) {
    frames.iter().fold((0, 0), |(width, height), it| (it.width.max(width), it.height.max(height)))
}

/// It goes round for ever, and lingers on its first and last frames.
pub(crate) fn gif(frames: &[Picture]) -> Result<Vec<u8>, Error> {
    const HUNDREDTHS: u16 = 70;
    let (size, options) = (largest(frames), options());
    let [Ok(width), Ok(height)] = [size.0, size.1].map(u16::try_from) else {
        return Err(Error::new("this picture is too large for a GIF"));
    };
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(Error::new)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
    for (number, picture) in frames.iter().enumerate() {
        let mut frame = gif::Frame::from_rgba_speed(
            width,
            height,
            draw(picture, size, 1, &options)?.data_mut(),
            10,
        );
        frame.delay = HUNDREDTHS * if number == 0 || number + 1 == frames.len() { 3 } else { 1 };
        encoder.write_frame(&frame).map_err(Error::new)?;
    }
    encoder.into_inner().map_err(Error::new)
}

pub(crate) fn png(picture: &Picture, zoom: u32) -> Result<Vec<u8>, Error> {
    let pixels = draw(picture, (picture.width, picture.height), zoom, &options())?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Default);
    encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(pixels.data()))
        .map_err(Error::new)?;
    Ok(file)
}
