//! Files in memory, with as much of `std::fs` as isogen uses.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

/// The most bytes in one file.
const LARGEST: usize = 512 << 20;

#[derive(Clone, Default)]
pub(crate) struct Metadata {
    bytes: Arc<Vec<u8>>,
    /// Rises with each write to any file.
    version: u64,
}

pub(crate) struct Permissions;

pub(crate) struct File {
    path: PathBuf,
    position: u64,
}

fn files() -> MutexGuard<'static, BTreeMap<PathBuf, Metadata>> {
    static FILES: Mutex<BTreeMap<PathBuf, Metadata>> = Mutex::new(BTreeMap::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From the root, with no `.` or `..`.
pub(crate) fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => _ = normal.pop(),
            _ => (),
        }
    }
    normal
}

/// Files come to a page without their folders, so one that is not where it is said to be is looked
/// for at the root.
fn locate(path: &Path) -> io::Result<PathBuf> {
    let places = [normal(path), normal(path.file_name().unwrap_or_default().as_ref())];
    let missing = || {
        io::Error::new(io::ErrorKind::NotFound, "the page does not have this file; drop it here")
    };
    places.into_iter().find(|place| files().contains_key(place)).ok_or_else(missing)
}

pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    files().keys().filter(|path| path.parent() == Some(&normal(folder))).cloned().collect()
}

pub(crate) fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    let path = locate(path.as_ref())?;
    Ok(files()[&path].clone())
}

pub(crate) use metadata as symlink_metadata;

pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    Ok(metadata(path)?.bytes.to_vec())
}

pub(crate) fn read_to_string(path: impl AsRef<Path>) -> io::Result<String> {
    String::from_utf8(read(path)?).map_err(io::Error::other)
}

pub(crate) fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    File::create_new(path)?.write_all(bytes.as_ref())
}

pub(crate) fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn copy(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let file = metadata(from)?;
    files().insert(normal(to.as_ref()), file);
    Ok(())
}

pub(crate) use copy as hard_link;

pub(crate) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    copy(&from, to).and_then(|()| remove_file(from))
}

pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    files().remove(&normal(path.as_ref()));
    Ok(())
}

impl Metadata {
    pub fn len(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn is_file(&self) -> bool {
        true
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::UNIX_EPOCH + Duration::from_secs(self.version))
    }

    pub fn permissions(&self) -> Permissions {
        Permissions
    }
}

impl Permissions {
    pub fn readonly(&self) -> bool {
        false
    }
}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { path: locate(path.as_ref())?, position: 0 })
    }

    pub fn create_new(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = normal(path.as_ref());
        files().insert(path.clone(), Metadata::default());
        Ok(Self { path, position: 0 })
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.path)
    }

    pub fn set_permissions(&self, _: Permissions) -> io::Result<()> {
        Ok(())
    }

    pub fn sync_data(&self) -> io::Result<()> {
        Ok(())
    }

    fn with_cursor<T>(
        &mut self,
        act: impl FnOnce(&mut Cursor<&[u8]>) -> io::Result<T>,
    ) -> io::Result<T> {
        let file = self.metadata()?;
        let mut cursor = Cursor::new(&file.bytes[..]);
        cursor.set_position(self.position);
        let result = act(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(buffer))
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}

/// It always appends.
impl Write for File {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        static WRITES: AtomicU64 = AtomicU64::new(1);
        let mut files = files();
        let file = files.entry(self.path.clone()).or_default();
        let bytes = Arc::make_mut(&mut file.bytes);
        if bytes.len() + more.len() > LARGEST || bytes.try_reserve(more.len()).is_err() {
            return Err(io::Error::other(
                "the file is too large for a page; the desktop's isogen can handle it",
            ));
        }
        bytes.extend_from_slice(more);
        file.version = WRITES.fetch_add(1, Ordering::Relaxed);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
