//! A player that eats only safe meals, and follows its escape loop while there is none.

use snakepath::generate::Game;
use snakepath::{Direction, Escape, Fate, Limits, Outcome, Planner, Puzzle, Replay};

use crate::End;

/// A node limit, unlike a time limit, makes every game repeat exactly.
const NODES: u64 = 20_000;
/// The searches in a row that may end at that limit before the player gives up on the food.
const TRIES: usize = 8;

/// More food may appear on the escape, so a meal is better if a longer snake would survive it too.
const SPARE_SEGMENTS: [usize; 2] = [4, 1];

fn next_meal(planner: &mut Planner, position: &Puzzle) -> Outcome {
    let (snake, grid) = (position.snake(), position.grid());
    for spare in
        SPARE_SEGMENTS.into_iter().filter(|spare| snake.len() + 2 * spare < (grid.rows() * grid.cols()) as usize)
    {
        let longer = snake.iter().copied().chain(std::iter::repeat_n(snake[snake.len() - 1], spare));
        let outcome = planner.solve(&position.clone().with_snake(longer).expect("owed growth is valid"));
        if outcome.route().is_some() {
            return outcome.clone();
        }
    }
    planner.solve(position).clone()
}

/// Plays until the game ends. `moved` sees the position before each run of moves, and those moves.
pub fn play(game: &mut Game, mut moved: impl FnMut(&Puzzle, &[Direction])) -> End {
    let mut planner = Planner::new().with_limits(Limits::default().with_nodes(NODES));
    let (mut escape, mut tries) = (Escape::default(), 0);
    while !game.is_won() {
        let position = game.position().clone();
        let outcome = next_meal(&mut planner, &position);
        if let Some(route) = outcome.route() {
            moved(&position, route.moves());
            game.play_moves(route.moves()).expect("a route is legal");
            (escape, tries) = (route.escape().expect("a safe meal has an escape").clone(), 0);
            continue;
        }

        // The escape was planned before this food appeared, which may lie on it.
        if Replay::new(&position).check_escape(&escape).is_err() {
            let mut patient = Planner::new().with_limits(Limits::default().with_nodes(100 * NODES));
            let mut death = End::DiedByFood;
            let survivor = Direction::ALL.into_iter().find_map(|first| match patient.fate(&position, first)? {
                Fate::Survives(rest) => Some(Escape { lead: [&[first], &rest.lead[..]].concat(), ..rest }),
                Fate::Dies => None,
                Fate::Unknown(_) => {
                    death = End::DiedUnproved;
                    None
                }
            });
            let Some(survivor) = survivor else { return death };
            escape = survivor;
        }
        tries += 1;
        match outcome {
            Outcome::Unreachable(_) => return End::CirclesProved,
            _ if tries > TRIES => return End::Circles,
            _ => {}
        }

        // The search ran out. Go part of the way round, and try again from there.
        let steps: Vec<_> = escape.moves().take(escape.lead.len() + escape.cycle.len() / 3 + 1).collect();
        let played = game.play_moves(&steps).expect("an escape is legal");
        moved(&position, &steps[..played]);
        let (on_lead, lap) = (played.min(escape.lead.len()), escape.cycle.len());
        escape.lead.drain(..on_lead);
        escape.cycle.rotate_left((played - on_lead) % lap);
    }
    End::Won
}
