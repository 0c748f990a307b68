//! A board drawn by hand: `H` is the head, arrows point along the body toward it, `@` is a goal and `F` is food.
//! Lines of `name: value` say what the picture cannot.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::case::Case;
use super::error::{Fault, Refusal};
use super::frame::Frame;
use super::rows::{self, marks, place};
use super::text::{self, LineScan};
use super::{id, json};
use crate::{Cell, Direction, Food, Grid, Puzzle, PuzzleError, Rival, Tail};

const ARROWS: [u8; 4] = *b"^v<>";
/// Each setting, with what it takes if that is numbers.
const SETTINGS: [(&str, &str); 16] = [
    ("id", ""),
    ("tail", ""),
    ("wrap", ""),
    ("ruleset", ""),
    ("safe", ""),
    ("grow", "a number of moves"),
    ("goal", "a row and a column, or `none`"),
    ("closed", "a row, a column and the move at which the cell opens, or `never`"),
    ("food", "a row, a column and perhaps a rank; or `all`, or `none`"),
    ("queue", "a row and a column for each food to come, or `none`"),
    ("growth", "a number of segments"),
    ("pose", "a row and a column for each segment, head first"),
    ("health", "a number"),
    ("full_health", "a number"),
    ("hazard", "a row, a column and the damage"),
    ("rival", "a row and a column for each segment, head first, and then perhaps `health` and a number"),
];

/// Whether some line of `text` is mostly the marks of a board.
pub fn is_like_one(text: &[u8]) -> bool {
    text::lines(text).map(|line| &text[line]).any(|line| {
        let count = |marks: &[u8]| line.iter().filter(|mark| marks.contains(mark)).count();
        2 * count(b".#@HF^v<>") + count(b" \t") >= line.len() && count(b".#@H") > 0 && !is_setting(line)
    })
}

fn is_setting(line: &[u8]) -> bool {
    memchr::memchr(b':', line).is_some()
}

/// A blank line parts two boards only if it is the one blank stretch between two heads. So a stray blank line
/// inside a board never cuts off rows unnoticed.
#[derive(Default)]
pub struct Framer {
    lines: LineScan,
    has_head: bool,
    after_blank: bool,
    /// The blank stretches since the last head, and the end of the latest.
    gaps: (usize, usize),
}

impl Framer {
    pub fn next(&mut self, text: &[u8], ended: bool) -> Frame {
        while let Some(line) = self.lines.next(text) {
            if std::mem::replace(&mut self.after_blank, line.is_empty()) && !line.is_empty() {
                self.gaps = (self.gaps.0 + 1, line.start);
            }
            let line = &text[line];
            if memchr::memchr2(b'H', b'h', line).is_some() && !is_setting(line) {
                if self.has_head && self.gaps.0 == 1 {
                    return Frame::Case(0..std::mem::take(self).gaps.1);
                }
                (self.has_head, self.gaps) = (true, (0, 0));
            }
        }
        Frame::unfinished(text, ended)
    }
}

/// What the setting lines say.
#[derive(Default)]
struct Settings {
    tail: Tail,
    wrap: bool,
    safe: bool,
    grow: usize,
    /// `None` until the board or a line gives some, or says that there are none.
    goals: Option<Vec<Cell>>,
    food: Option<Vec<Food>>,
    /// Whether `food: all` was given.
    is_all_food: bool,
    queue: Option<Vec<Cell>>,
    closed: Vec<(Cell, u32)>,
    growth: Option<u32>,
    pose: Vec<Cell>,
    health: Option<u32>,
    full_health: Option<u32>,
    hazards: Vec<(Cell, i32)>,
    rivals: Vec<Rival>,
    ruleset: crate::Ruleset,
}

impl Settings {
    fn read(&mut self, line: &str, case: &mut Case) -> Result<(), String> {
        let (name, value) = line.split_once(':').map_or((line, ""), |(name, value)| (name.trim(), value.trim()));
        let switch = || match value.to_ascii_lowercase().as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ => Err(format!("`{name}` is yes or no")),
        };
        let (lowered, is_none) = (name.to_ascii_lowercase(), value.eq_ignore_ascii_case("none"));
        match lowered.as_str() {
            "id" => case.id = id::from_text(value),
            "ruleset" => self.ruleset = value.parse().map_err(|error: crate::NameError| error.to_string())?,
            "tail" => self.tail = value.parse().map_err(|error: crate::NameError| error.to_string())?,
            "wrap" => self.wrap = switch()?,
            "safe" => self.safe = switch()?,
            "goal" if is_none => _ = self.goals.get_or_insert_default(),
            "food" if is_none => _ = self.food.get_or_insert_default(),
            "food" if value.eq_ignore_ascii_case("all") => self.is_all_food = true,
            "queue" if is_none => _ = self.queue.get_or_insert_default(),
            _ if self.read_numbers(&lowered, value).is_some() => {}
            _ => {
                return Err(match SETTINGS.iter().find(|setting| setting.0 == lowered) {
                    Some((name, takes)) => format!("`{name}` takes {takes}"),
                    None => {
                        let hint = text::suggest(name, &SETTINGS.map(|setting| setting.0));
                        format!("unknown setting `{}`{hint}", text::clip(name, 40))
                    }
                });
            }
        }
        Ok(())
    }

    /// `None` unless `name` is a setting that takes such words.
    fn read_numbers(&mut self, name: &str, value: &str) -> Option<()> {
        let words = value.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(2 * Puzzle::MAX_LENGTH + 4).collect();
        let is = |word: &str, wanted| word.eq_ignore_ascii_case(wanted);
        let number = |word: &str| u32::try_from(word.parse::<i32>().ok()?).ok();
        let cell = |row: &str, col: &str| Some(Cell::new(number(row)?, number(col)?));
        let cells =
            |words: &[&str]| words.chunks(2).map(|pair| cell(pair[0], pair.get(1)?)).collect::<Option<Vec<_>>>();
        match (name, &words[..]) {
            ("grow", &[moves]) => self.grow = number(moves)? as usize,
            ("growth", &[growth]) => self.growth = Some(number(growth)?),
            ("health", &[health]) => self.health = Some(number(health)?),
            ("full_health", &[health]) => self.full_health = Some(number(health)?),
            ("hazard", &[row, col, damage]) => self.hazards.push((cell(row, col)?, damage.parse().ok()?)),
            ("goal", &[row, col]) => self.goals.get_or_insert_default().push(cell(row, col)?),
            ("closed", &[row, col, never]) if is(never, "never") => self.closed.push((cell(row, col)?, Puzzle::NEVER)),
            ("closed", &[row, col, opens]) => self.closed.push((cell(row, col)?, number(opens)?)),
            ("food", &[row, col]) => self.food.get_or_insert_default().push(cell(row, col)?.into()),
            ("food", &[row, col, rank]) => {
                self.food.get_or_insert_default().push(Food { cell: cell(row, col)?, rank: number(rank)? })
            }
            ("queue", [_, ..]) => self.queue.get_or_insert_default().extend(cells(&words)?),
            ("pose", [_, ..]) => self.pose.extend(cells(&words)?),
            ("rival", [snake @ .., word, health]) if is(word, "health") => {
                self.rivals.push(Rival { snake: cells(snake)?, health: Some(number(health)?) })
            }
            ("rival", _) => self.rivals.push(Rival { snake: cells(&words)?, health: None }),
            _ => return None,
        }
        Some(())
    }

    /// A `food` line on the cell of a drawn food is that food, with its rank.
    fn add_drawn_food(&mut self, cells: Vec<Cell>) {
        let listed: FxHashSet<Cell> = self.food.iter().flatten().map(|food| food.cell).collect();
        for cell in cells.into_iter().filter(|cell| !listed.contains(cell)) {
            self.food.get_or_insert_default().push(cell.into());
        }
    }

    /// Gives a puzzle with its snake all that the lines and the marks say.
    fn apply(self, puzzle: Puzzle) -> Result<Puzzle, Refusal> {
        let has_queue = self.queue.as_ref().is_some_and(|queue| !queue.is_empty());
        let is_tour = self.food.is_some() || has_queue || !self.pose.is_empty();
        if self.goals.is_none() && !is_tour {
            return Err(Fault::new(0, "there is no goal '@', no food 'F' and no `pose`").into());
        }
        let mut puzzle = puzzle.with_goals(self.goals.unwrap_or_default())?.with_closed(self.closed)?;
        if is_tour {
            puzzle = puzzle.with_food_and(self.food.unwrap_or_default(), self.queue)?;
        }
        if let Some(growth) = self.growth {
            puzzle = puzzle.with_growth(growth)?;
        }
        if !self.pose.is_empty() {
            puzzle = puzzle.with_pose(self.pose)?;
        }
        let puzzle = puzzle.with_tail(self.tail).with_safe(self.safe).with_health(self.health)?;
        let puzzle = puzzle.with_full_health(self.full_health.unwrap_or(0)).with_hazards(self.hazards)?;
        puzzle.check()?;
        Ok(puzzle.with_ruleset(self.ruleset).with_rivals(self.rivals)?)
    }
}

pub fn parse(text: &[u8], case: &mut Case) -> Result<(), Fault> {
    let (mut settings, mut rows) = (Settings::default(), Vec::new());
    for line in text::lines(text) {
        if is_setting(&text[line.clone()]) {
            settings
                .read(&String::from_utf8_lossy(&text[line.clone()]), case)
                .map_err(|cause| Fault::new(line.start, cause))?;
        } else if rows.len() == Grid::MAX_SIDE {
            return Err(Fault::new(line.start, format!("the board has more than {} rows, the limit", Grid::MAX_SIDE)));
        } else {
            rows.push(line);
        }
    }
    if let Some(at) = blank_as_floor(text, &rows) {
        let row = rows.iter().find(|row| row.contains(&at)).map_or(&[][..], |row| &text[row.clone()]);
        return Err(Fault::new(at, blank_in(row)));
    }
    case.puzzle = read_board(text, &rows, settings).map_err(|refusal| refusal.place(|_| 0))?;
    Ok(())
}

/// A blank that stands where another row of the same length has a cell. It is meant as one, not as a gap between two.
fn blank_as_floor(text: &[u8], rows: &[Range<usize>]) -> Option<usize> {
    let first = &text[rows.first().filter(|first| rows.iter().all(|row| row.len() == first.len()))?.clone()];
    rows.iter()
        .filter(|row| memchr::memchr(b' ', first).or(memchr::memchr(b' ', &text[(*row).clone()])).is_some())
        .find_map(|row| {
            let col = first
                .iter()
                .zip(&text[row.clone()])
                .position(|(&one, &other)| text::is_blank(one) != text::is_blank(other))?;
            Some(col + if text::is_blank(first[col]) { rows[0].start } else { row.start })
        })
}

/// What is wrong with a row that is as long as the others only with its blanks.
fn blank_in(row: &[u8]) -> &'static str {
    let is_spaced_out =
        row.len() > 3 && row.iter().enumerate().all(|(at, &mark)| text::is_blank(mark) == (at % 2 == 1));
    match is_spaced_out {
        true => "this row has blanks between its cells, so it has fewer than the others; space all rows alike",
        false => rows::BLANK,
    }
}

fn read_board(text: &[u8], rows: &[Range<usize>], mut settings: Settings) -> Result<Puzzle, Refusal> {
    let fault =
        |cell: Cell, cause: &str| Fault::new(place(text, rows[cell.row as usize].start, cell.col as usize), cause);
    let cols = rows.first().map_or(0, |row| text[row.clone()].iter().filter(|&&mark| !text::is_blank(mark)).count());
    let mut grid = Grid::open(rows.len(), cols)?;
    let (mut head, mut arrows, mut drawn_food) = (None, FxHashMap::default(), Vec::new());
    for (row, line) in (0..).zip(rows) {
        let (marks, mut others) = (marks(&text[line.clone()], cols), Vec::new());
        grid.draw_row(row, &marks[..cols.min(marks.len())], |col| others.push(Cell::new(row, col as u32)));
        for cell in others {
            match marks[cell.col as usize].to_ascii_lowercase() {
                b'@' => settings.goals.get_or_insert_default().push(cell),
                b'f' => drawn_food.push(cell),
                b'h' if head.replace(cell).is_none() => {}
                b'h' => Err(fault(cell, "a second head; put one blank line between two boards, and none inside them"))?,
                b'^' => _ = arrows.insert(cell, Direction::Up),
                b'v' => _ = arrows.insert(cell, Direction::Down),
                b'<' => _ = arrows.insert(cell, Direction::Left),
                b'>' => _ = arrows.insert(cell, Direction::Right),
                blank if text::is_blank(blank) => Err(Fault::new(line.start + cell.col as usize, blank_in(&marks)))?,
                _ => {
                    let mark = text::char_at(text, place(text, line.start, cell.col as usize));
                    Err(fault(
                        cell,
                        &format!("{mark:?} is no cell of a drawn board, which has . # @ F H and the arrows ^ v < >"),
                    ))?;
                }
            }
        }
        if marks.len() != cols {
            let cause = format!("the rows are ragged: this one has {} cells, the first has {cols}", marks.len());
            return Err(Fault::new(line.start, cause).into());
        }
        if arrows.len() + settings.grow >= Puzzle::MAX_LENGTH {
            return Err(PuzzleError::TooLong { length: arrows.len() + settings.grow + 1 }.into());
        }
    }

    let mut snake = vec![head.ok_or_else(|| Fault::new(0, "there is no head 'H'"))?];
    let board = Puzzle::build(grid.into(), snake.clone(), Vec::new(), settings.wrap)?;
    loop {
        let end = snake[snake.len() - 1];
        let mut behind = Direction::ALL
            .into_iter()
            .filter_map(|way| board.neighbor(end, way).filter(|cell| arrows.get(cell) == Some(&way.opposite())));
        match (behind.next(), behind.next()) {
            (None, _) => break,
            (Some(cell), None) => snake.extend(arrows.remove_entry(&cell).map(|(cell, _)| cell)),
            (_, Some(cell)) => Err(fault(cell, "the snake forks: two arrows point at one segment"))?,
        }
    }
    if let Some(&cell) = arrows.keys().min() {
        return Err(
            fault(cell, "the snake is broken: arrows point toward the head, and this one does not lead there").into()
        );
    }
    snake.extend(std::iter::repeat_n(snake[snake.len() - 1], settings.grow));
    if settings.is_all_food {
        let mut free = (**board.grid()).clone();
        snake.iter().for_each(|&cell| free.set_wall(cell, true));
        let foods = free.cells().filter(|&cell| free.is_open(cell)).count();
        if foods > Puzzle::MAX_FOOD {
            return Err(PuzzleError::TooMuchFood { foods }.into());
        }
        drawn_food = free.cells().filter(|&cell| free.is_open(cell)).collect();
        settings.food.get_or_insert_default();
    }
    settings.add_drawn_food(drawn_food);
    settings.apply(board.with_snake(snake)?)
}

pub fn write(case: &Case) -> Result<String, String> {
    let (puzzle, mut text) = (&case.puzzle, String::new());
    json::check_limits(puzzle)?;
    let (grid, body) = (puzzle.grid(), puzzle.body());
    let (owed, food) = (puzzle.snake().len() - body.len(), puzzle.tour_food());
    let pairs =
        |cells: &[Cell]| cells.iter().map(|cell| format!("{} {}", cell.row, cell.col)).collect::<Vec<_>>().join(", ");
    let (pose, queue) = (puzzle.pose().map(pairs), puzzle.queue());
    let settings = [
        ("id", case.id.as_deref().map(id::to_text)),
        ("tail", (puzzle.tail() == Tail::Blocks).then(|| "blocks".into())),
        ("wrap", puzzle.wraps().then(|| "yes".into())),
        ("safe", puzzle.is_safe().then(|| "yes".into())),
        ("grow", (owed > 0).then(|| owed.to_string())),
        (
            "growth",
            puzzle.stated_growth().filter(|&growth| growth != 1 || food.is_empty()).map(|growth| growth.to_string()),
        ),
        ("health", puzzle.health().map(|health| health.to_string())),
        ("goal", (puzzle.goals().is_empty() && !puzzle.is_tour()).then(|| "none".into())),
        ("food", (puzzle.is_tour() && food.is_empty() && pose.is_none()).then(|| "none".into())),
        ("ruleset", puzzle.stated_ruleset()),
        ("full_health", puzzle.unusual_full_health().map(|health| health.to_string())),
        ("pose", pose),
        ("queue", puzzle.states_queue().then(|| if queue.is_empty() { "none".into() } else { pairs(queue) })),
    ];
    for (name, value) in settings {
        let _ = value.map(|value| writeln!(text, "{name}: {value}"));
    }
    // What the picture cannot show gets a line.
    let mut free = (**grid).clone();
    body.iter().for_each(|&cell| free.set_wall(cell, true));
    let (shown_goals, hidden): (Vec<Cell>, Vec<_>) = puzzle.goals().iter().partition(|&&goal| free.is_open(goal));
    hidden.iter().for_each(|goal| _ = writeln!(text, "goal: {} {}", goal.row, goal.col));
    let (mut shown_food, mut hidden) = (Vec::new(), Vec::<Food>::new());
    for on_one_cell in food.chunk_by(|a, b| a.cell == b.cell) {
        match *on_one_cell {
            [food] if food.rank == 0 && free.is_open(food.cell) && !puzzle.is_goal(food.cell) => shown_food.push(food),
            _ => hidden.extend(on_one_cell),
        }
    }
    hidden.iter().for_each(|Food { cell, rank }| _ = writeln!(text, "food: {} {} {rank}", cell.row, cell.col));
    for &(cell, opens) in puzzle.doors() {
        let _ = writeln!(text, "closed: {} {} {}", cell.row, cell.col, json::Opens(opens));
    }
    for Rival { snake, health } in puzzle.rivals() {
        let health = health.map(|health| format!(", health {health}")).unwrap_or_default();
        let _ = writeln!(text, "rival: {}{health}", pairs(snake));
    }
    puzzle.hazards().iter().for_each(|(cell, damage)| _ = writeln!(text, "hazard: {} {} {damage}", cell.row, cell.col));
    let marks =
        shown_goals.into_iter().map(|goal| (goal, b'@')).chain(shown_food.into_iter().map(|food| (food.cell, b'F')));
    let arrows =
        body.windows(2).filter_map(|pair| Some((pair[1], ARROWS[puzzle.direction(pair[1], pair[0])? as usize])));
    Ok(text + &grid.draw(marks.chain(arrows).chain([(puzzle.head(), b'H')])) + "\n")
}
