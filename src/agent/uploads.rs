//! Fits a picked file to what its field demands, and makes the picture that the approval shows.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::observation::compute;
use super::{OrFinish, Outcome, Task, TaskError};
use crate::documents::{Document, DocumentError, Format, UploadDemands, read_file, thumbnail};
use crate::guard::UploadFile;
use crate::language::tr;
use crate::page::{ElementInfo, Raw};
use crate::platform;

/// In pixels across. No form needs more of a picture that must be made anew.
const WIDEST: u32 = 2400;

impl Task {
    /// What is no picture goes as it is, and so does a picture that fits. The user's own file is never changed.
    pub(super) async fn fit_upload(&mut self, path: PathBuf, field: &ElementInfo) -> OrFinish<UploadFile> {
        let as_it_is = UploadFile { description: path.display().to_string().into(), path: path.clone(), picture: None };
        let is_picture = mime_guess::from_path(&path).first().is_some_and(|kind| kind.type_() == "image");
        let Some(file) = is_picture.then(|| read_file(&path).ok()).flatten() else { return Ok(as_it_is) };
        let (document, demands) = (Document::start(), UploadDemands::of(field));
        let drawn = async {
            Format::of(&file).ok().filter(|format| *format == Format::Picture).ok_or(DocumentError::UnknownFormat)?;
            document.open(file.clone()).await?;
            document.draw(0, WIDEST).await
        };
        let Ok(drawn) = drawn.await else { return Ok(as_it_is) };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let unfit = |cause: anyhow::Error| {
            Outcome::from(TaskError::UploadUnfit { name: name.clone(), cause: format!("{cause:#}") })
        };
        let worked = compute(move || {
            let pixels = image::load_from_memory(&drawn.png)?.into_rgb8();
            let fitted = demands.fit(&file, &pixels)?;
            anyhow::Ok((thumbnail(fitted.as_ref().map_or(&pixels, |fitted| &fitted.pixels))?, fitted))
        });
        let (small, fitted) = worked.await?.map_err(unfit)?;
        let picture = Some(Raw::from(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(small))));
        let Some(fitted) = fitted else { return Ok(UploadFile { picture, ..as_it_is }) };

        // The page reads the file only when its form is sent, so the copy lasts as long as the task.
        let folder = platform::folder_in_memory().map_err(|error| unfit(error.into()))?;
        let copy = folder.path().join(&name).with_extension(fitted.extension);
        std::fs::write(&copy, &fitted.bytes).map_err(|error| unfit(error.into()))?;
        self.fitted_uploads.push(folder);
        let ((width, height), format) = (fitted.pixels.dimensions(), fitted.extension.to_uppercase());
        let description = tr!("upload-fitted", name, format, width, height, size = fitted.bytes.len().div_ceil(1000));
        Ok(UploadFile { path: copy, description: description.into(), picture })
    }
}
