//! What standard output can show, and frames that replace each other on it.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use snakepath::render::Screen;
use terminal_size::{Height, Width, terminal_size_of};

use crate::sink;

/// Unless the user says otherwise, a play takes about this long, at a pace within these bounds.
const PLAY_TIME: Duration = Duration::from_secs(30);
const PACE: (Duration, Duration) = (Duration::from_millis(10), Duration::from_millis(150));
/// A wait looks for Ctrl-C this often.
const NAP: Duration = Duration::from_millis(20);

/// Turns escape codes on where a console needs that, as on Windows. Returns whether they work.
fn takes_escape_codes() -> bool {
    !io::stdout().is_terminal() || anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}

/// The size of standard output, and whether it takes colour.
pub fn screen() -> Screen {
    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never && takes_escape_codes();
    let width = terminal_size_of(io::stdout()).map(|(Width(width), _)| width.into());
    Screen { colour, width: width.unwrap_or(Screen::default().width), ..Screen::default() }
}

pub struct Animation {
    /// The room for a board, with some lines to spare for words.
    pub screen: Screen,
    delay: Duration,
    /// The lines of the frame that is on a terminal; `None` elsewhere, where frames follow each other.
    drawn: Option<usize>,
}

impl Animation {
    pub fn new(delay: Option<Duration>, frames: usize) -> Self {
        let is_live = io::stdout().is_terminal() && takes_escape_codes();
        let lines = terminal_size_of(io::stdout()).map_or(40, |(_, Height(height))| u32::from(height));
        let fitting = PLAY_TIME.div_f64(frames as f64 + 1.0).clamp(PACE.0, PACE.1);
        let delay = delay.unwrap_or(if is_live { fitting } else { Duration::ZERO });
        Self { screen: Screen { height: lines.saturating_sub(5), ..screen() }, delay, drawn: is_live.then_some(0) }
    }

    /// Whether frames replace each other.
    pub fn is_live(&self) -> bool {
        self.drawn.is_some()
    }

    /// Shows a frame for its time. Returns whether to go on.
    pub fn show(&mut self, frame: &str, is_interrupted: impl Fn() -> bool) -> bool {
        // Lines too long for a terminal are cut, not wrapped.
        let text = match self.drawn {
            None => format!("{frame}\n"),
            Some(0) => format!("\x1b[?7l{frame}\x1b[?7h"),
            Some(lines) => format!("\x1b[{lines}F\x1b[?7l{}\x1b[?7h", frame.replace('\n', "\x1b[K\n")),
        };
        self.drawn = self.drawn.map(|_| frame.lines().count());
        let (is_read, shown) = (sink::print(text.as_bytes()), Instant::now());
        while is_read && !is_interrupted() && shown.elapsed() < self.delay {
            std::thread::sleep(self.delay.saturating_sub(shown.elapsed()).min(NAP));
        }
        is_read && !is_interrupted()
    }
}
