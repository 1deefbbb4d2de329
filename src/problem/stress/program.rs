//! Running a reader's program, which may crash, hang, flood its output or start others.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Ending, Reply, family};

/// More output than this is taken to be endless. The longest right answer is about 1 MB.
const MAX_STDOUT: usize = 16 << 20;

/// How much of the end of standard error is kept.
const KEPT_STDERR: usize = 2000;

/// How long to wait for output after the program has gone, if a stray process holds its pipes open.
const GRACE: Duration = Duration::from_millis(500);

/// A command to run once for each input, without a shell.
/// Dropping it ends whatever its runs left behind.
#[derive(Debug)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    timeout: Duration,
    interrupted: Arc<AtomicBool>,
}

impl Program {
    /// A program whose runs are stopped after `timeout`, or as soon as `interrupted` is set.
    pub fn new(
        name: OsString,
        arguments: Vec<OsString>,
        timeout: Duration,
        interrupted: Arc<AtomicBool>,
    ) -> Self {
        family::adopt_orphans();
        Self { name, arguments, timeout, interrupted }
    }

    /// Runs it on one input.
    ///
    /// # Errors
    ///
    /// If it cannot start, or with [`ErrorKind::Interrupted`] if it was interrupted.
    pub fn run(&self, input: &str) -> io::Result<Reply> {
        let mut child = self.start()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let input = input.to_owned();
        // A program may answer without reading all of its input, so a failed write is no fault.
        thread::spawn(move || _ = stdin.write_all(input.as_bytes()));
        let stdout = Tap::new(child.stdout.take().expect("it is piped"), MAX_STDOUT);
        let stderr = Tap::new(child.stderr.take().expect("it is piped"), KEPT_STDERR);

        let ending = self.watch(&mut child, &stdout);
        family::end(&mut child);
        let ending = ending?;
        let deadline = Instant::now() + GRACE;
        Ok(Reply { ending, stdout: stdout.finish(deadline), stderr: stderr.finish(deadline) })
    }

    fn start(&self) -> io::Result<Child> {
        let mut command = Command::new(&self.name);
        command
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        family::found(&mut command);
        command.spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start `{}`: {error}", self.name.display()))
        })
    }

    fn watch(&self, child: &mut Child, stdout: &Tap) -> io::Result<Ending> {
        let start = Instant::now();
        loop {
            let status = child.try_wait()?;
            match status {
                _ if self.interrupted.load(Relaxed) => return Err(ErrorKind::Interrupted.into()),
                _ if stdout.len() >= MAX_STDOUT => return Ok(Ending::Flooded),
                Some(status) if status.success() => return Ok(Ending::Finished),
                Some(status) => return Ok(Ending::Crashed(status.to_string())),
                None if start.elapsed() > self.timeout => return Ok(Ending::Hung),
                None => pause(start),
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        family::end_orphans();
    }
}

/// Sleeps for a small share of the time since `start`, so that polling adds little to any run.
fn pause(start: Instant) {
    thread::sleep(
        (start.elapsed() / 16).clamp(Duration::from_micros(50), Duration::from_millis(10)),
    );
}

/// Drains a pipe on a thread of its own, and keeps the last bytes.
struct Tap {
    kept: Arc<Mutex<Vec<u8>>>,
    limit: usize,
    reader: JoinHandle<()>,
}

impl Tap {
    fn new(mut pipe: impl Read + Send + 'static, limit: usize) -> Self {
        let kept = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&kept);
        let reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut kept = sink.lock().expect("no reader panics");
                if kept.len() >= 2 * limit {
                    kept.drain(..limit);
                }
                kept.extend_from_slice(&buffer[..count]);
            }
        });
        Self { kept, limit, reader }
    }

    fn len(&self) -> usize {
        self.kept.lock().expect("no reader panics").len()
    }

    fn finish(self, deadline: Instant) -> String {
        let start = Instant::now();
        while !self.reader.is_finished() && Instant::now() < deadline {
            pause(start);
        }
        let kept = self.kept.lock().expect("no reader panics");
        let text = String::from_utf8_lossy(&kept[kept.len().saturating_sub(self.limit)..]);
        text.trim_start_matches('\u{feff}').to_owned()
    }
}
