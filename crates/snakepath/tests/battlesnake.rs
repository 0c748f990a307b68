//! Requests against a plain model of the game's own turn: move, pop the tail, feed, then collide.

mod common;

use std::collections::{HashSet, VecDeque};

use common::{generated, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};
use snakepath::format::{Case, Format, MovesReport, NoMaps, Report, read_all};
use snakepath::generate::Recipe;
use snakepath::{Planner, solve};

type Point = (i32, i32);
const SIDE: i32 = 4;
const WAYS: [(&str, Point); 4] = [("up", (0, 1)), ("down", (0, -1)), ("left", (-1, 0)), ("right", (1, 0))];

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    body: Vec<Point>,
    food: Vec<Point>,
    /// What is left of the rival's body; where its head goes is unknown.
    rival: Vec<Point>,
}

impl State {
    fn after(&self, (right, up): Point) -> Option<Self> {
        let (mut next, head) = (self.clone(), (self.body[0].0 + right, self.body[0].1 + up));
        next.body.insert(0, head);
        next.body.pop();
        next.rival.pop();
        next.food.retain(|&food| food != head);
        if next.food.len() < self.food.len() {
            next.body.push(next.body[next.body.len() - 1]);
        }
        let is_inside = (0..SIDE).contains(&head.0) && (0..SIDE).contains(&head.1);
        (is_inside && !next.body[1..].contains(&head) && !next.rival.contains(&head)).then_some(next)
    }

    fn survives(&self, path: &mut HashSet<Self>, dead: &mut HashSet<Self>) -> bool {
        if dead.contains(self) || !path.insert(self.clone()) {
            return !dead.contains(self);
        }
        WAYS.iter().filter_map(|&(_, way)| self.after(way)).any(|next| next.survives(path, dead))
            || !dead.insert(self.clone())
    }

    fn lives(&self) -> bool {
        self.survives(&mut HashSet::new(), &mut HashSet::new())
    }

    /// The move of the first safe meal, counting this position as move 1.
    fn safe_meal(&self, foods: usize) -> Option<usize> {
        let (mut queue, mut seen) = (VecDeque::from([(self.clone(), 1)]), HashSet::new());
        while let Some((state, moves)) = queue.pop_front() {
            if state.food.len() < foods {
                if state.lives() {
                    return Some(moves);
                }
            } else if seen.insert(state.clone()) {
                queue.extend(WAYS.iter().filter_map(|&(_, way)| Some((state.after(way)?, moves + 1))));
            }
        }
        None
    }
}

fn points(points: &[Point]) -> Value {
    points.iter().map(|&(x, y)| json!({"x": x, "y": y})).collect()
}

fn request(state: &State, health: u32) -> Value {
    let you = json!({"id": "you", "health": health, "body": points(&state.body)});
    let snakes = [you.clone(), json!({"id": "rival", "health": 50, "body": points(&state.rival)})];
    let board = json!({"height": SIDE, "width": SIDE, "food": points(&state.food), "hazards": [], "snakes": snakes});
    json!({"game": {"ruleset": {"name": "standard"}}, "turn": 3, "board": board, "you": you})
}

fn moves(request: &Value) -> Value {
    let case = Case::restore(&request.to_string()).unwrap();
    serde_json::to_value(MovesReport { case: &case, moves: Planner::new().moves(&case.puzzle), stats: None }).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn fates_and_meals_are_those_of_the_game(seed: u64, ours in 1..8usize, theirs in 0..5usize, stacked in 0..2usize, foods in 0..4usize, health in 2..12u32) {
        // One walk gives both snakes and the food, none on another.
        let length = (ours + theirs + foods) as u32;
        let walk = generated(Recipe { rows: 4..=4, cols: 4..=4, length: length..=length, walls: 0..=0, ..Recipe::default() }, seed);
        let cells: Vec<Point> = walk.snake().iter().map(|cell| (cell.col as i32, cell.row as i32)).collect();
        let mut state = State { food: cells[..foods].to_vec(), body: cells[foods..][..ours].to_vec(), rival: cells[foods + ours..].to_vec() };
        state.body.resize((ours + stacked).max(3), state.body[ours - 1]);
        let found = moves(&request(&state, health));
        for (name, way) in WAYS {
            let (found, next) = (&found["options"][name], state.after(way));
            let fate = next.as_ref().map_or("illegal", |next| if next.lives() { "survives" } else { "dies" });
            let meal = next.and_then(|next| next.safe_meal(foods)).filter(|&moves| moves <= health as usize);
            prop_assert_eq!((&found["fate"], &found["moves"]), (&json!(fate), &json!(meal)), "{}", name);
        }
    }
}

fn duel(rival: &[Point]) -> State {
    State { body: vec![(1, 1), (0, 1), (0, 0)], food: vec![(2, 1)], rival: rival.to_vec() }
}

#[test]
fn a_cell_that_a_rival_can_take_is_flagged() {
    let rival = [(3, 1), (3, 2), (3, 3), (2, 3)];
    for (length, expected, at_risk_in) in [(2, "win", None), (3, "tie", Some(1)), (4, "lose", Some(1))] {
        let found = moves(&request(&duel(&rival[..length]), 50));
        let right = &found["options"]["right"];
        assert_eq!(
            (&right["head_to_head"], right["at_risk_in"].as_u64().filter(|&turn| turn == 1)),
            (&json!(expected), at_risk_in)
        );
        assert!(expected != "lose" || found["move"] != "right");
        assert_eq!(found["options"]["up"]["head_to_head"], Value::Null);
    }
}

#[test]
fn the_last_point_of_health_is_enough_to_eat_and_nothing_else() {
    let request = request(&duel(&[]), 1);
    let (found, case) = (moves(&request), Case::restore(&request.to_string()).unwrap());
    let (right, up) = (&found["options"]["right"], &found["options"]["up"]);
    assert_eq!((&found["move"], &right["fate"], &right["moves"]), (&json!("right"), &json!("survives"), &json!(1)));
    assert_eq!((&up["fate"], &up["lasts"], &up["loses_in"]), (&json!("dies"), &json!(0), &json!(1)));
    assert_eq!(found["assumes"], json!(["no new food appears"]));
    let solved = serde_json::to_value(Report::new(&case, &solve(&case.puzzle))).unwrap();
    assert_eq!(solved["move"], "right");
}

fn changed(ruleset: Value, hazards: &[Point]) -> Value {
    let mut request = request(&State { body: vec![(0, 1), (1, 1), (1, 0)], ..duel(&[]) }, 50);
    (request["game"]["ruleset"], request["board"]["hazards"]) = (ruleset, points(hazards));
    request
}

fn with_damage(damage: i32, hazards: &[Point]) -> Value {
    changed(json!({"settings": {"hazardDamagePerTurn": damage}}), hazards)
}

#[test]
fn every_ruleset_gets_a_move_and_says_what_is_not_modelled() {
    assert_eq!(moves(&changed(json!({"name": "wrapped"}), &[]))["options"]["left"]["moves"], 2);
    for (name, note) in [
        ("standard", Value::Null),
        ("constrictor", Value::Null),
        ("royale", json!(["hazards are taken to stay as they are"])),
        ("squad", json!(["the ruleset \"squad\" is taken as standard"])),
    ] {
        let found = moves(&changed(json!({"name": name}), &[]));
        assert!(
            ["up", "down"].map(Value::from).contains(&found["move"]) && found["unmodelled"] == note,
            "{name}: {found}"
        );
    }
    // The tail never moves, so the snake has the free cells and no more.
    let found = moves(&changed(json!({"name": "constrictor"}), &[]));
    assert_eq!((&found["options"]["up"]["lasts"], &found["options"]["down"]["lasts"]), (&json!(12), &json!(1)));
}

#[test]
fn the_words_of_a_ruleset_may_be_joined_in_any_way() {
    for name in ["wrapped_constrictor", "wrapped-constrictor", "Wrapped Constrictor"] {
        let found = moves(&changed(json!({"name": name}), &[]));
        assert_eq!((&found["options"]["left"]["fate"], &found["unmodelled"]), (&json!("dies"), &Value::Null));
    }
}

#[test]
fn a_request_of_the_retired_api_is_refused() {
    let mut request = changed(Value::Null, &[]);
    assert!(Case::restore(&request.to_string()).unwrap_err().cause.contains("retired API"));
    request["you"]["head"] = request["you"]["body"][0].clone();
    assert_eq!(moves(&request)["options"]["left"]["fate"], "illegal");
}

#[test]
fn a_snake_that_is_not_among_the_living_has_no_move_that_survives() {
    let mut request = with_damage(-20, &[(0, 2), (0, 0), (1, 2), (1, 0), (2, 1), (0, 1)]);
    request["board"]["snakes"].as_array_mut().unwrap().remove(0);
    let found = moves(&request);
    assert!(found["options"].as_object().unwrap().values().all(|option| option["lasts"] == 0), "{found}");
}

#[test]
fn hazards_stack_heal_and_may_lie_anywhere() {
    let up = |request: Value| moves(&request)["options"]["up"].clone();
    assert_eq!(up(with_damage(100, &[(0, 2)]))["fate"], "illegal");
    assert_eq!(up(with_damage(0, &[(0, 2)]))["moves"], 4);
    assert_eq!(up(with_damage(25, &[(0, 2), (-1, 9)]))["moves"], 4);
    assert_eq!(up(with_damage(25, &[(0, 2), (0, 2)]))["lasts"], 0);
    // The food spares the snake its damage, and the tail may lie on what would kill the head.
    assert_eq!(up(with_damage(100, &[(2, 1), (1, 0)]))["moves"], 4);
    let mut weak = with_damage(-5, &[(0, 2)]);
    weak["you"]["health"] = 1.into();
    assert_eq!(up(weak)["moves"], 4);
}

#[test]
fn a_rival_that_must_starve_is_gone() {
    let mut request = request(&State { food: vec![(3, 3)], ..duel(&[(2, 2), (1, 2), (0, 2), (0, 3)]) }, 50);
    assert_eq!(moves(&request)["options"]["up"]["fate"], "illegal");
    request["board"]["snakes"][1]["health"] = 1.into();
    assert_eq!(moves(&request)["options"]["up"]["moves"], 4);
}

#[test]
fn a_rival_is_gone_on_the_move_on_which_it_must_starve() {
    // The only way on from `up` is into the rival's body, on move 2.
    let rival = [vec![(3, 0), (3, 1), (2, 1), (1, 1)], vec![(1, 2), (0, 2)], vec![(0, 3); 9]].concat();
    let fate = |health: u32, food: &[Point], hazards: &[Point]| {
        let mut request =
            request(&State { body: vec![(0, 0), (1, 0), (2, 0)], food: food.to_vec(), rival: rival.clone() }, 50);
        (request["board"]["snakes"][1]["health"], request["board"]["hazards"]) = (health.into(), points(hazards));
        moves(&request)["options"]["up"]["fate"].clone()
    };
    assert_eq!(fate(2, &[(3, 3)], &[]), "survives");
    assert_eq!(fate(3, &[], &[]), "dies");
    assert_eq!(fate(2, &[(3, 2)], &[]), "dies");
    assert_eq!(fate(16, &[], &[(3, 1), (2, 0)]), "survives");
}

#[test]
fn a_doomed_snake_takes_the_longest_way_and_a_starving_one_takes_a_risk() {
    let doomed = State {
        body: vec![(1, 0), (1, 1), (0, 1), (0, 2), (0, 2), (0, 2), (0, 2), (0, 2)],
        food: vec![],
        rival: [vec![(2, 2), (2, 1)], vec![(3, 1); 9]].concat(),
    };
    let found = moves(&request(&doomed, 50));
    assert_eq!(["left", "right"].map(|way| &found["options"][way]["lasts"]), [&json!(1), &json!(2)]);
    assert_eq!(found["move"], "right");
    let found = moves(&request(&duel(&[(3, 1), (3, 2), (3, 3)]), 1));
    assert_eq!((&found["move"], &found["options"]["right"]["head_to_head"]), (&json!("right"), &json!("tie")));
}

#[test]
fn a_request_converts_to_json_with_the_same_answer() {
    let mut request = with_damage(14, &[(0, 2), (3, 3), (3, 3)]);
    request["board"]["snakes"][1]["body"] = points(&[(3, 0), (3, 1), (3, 2)]);
    let case = Case::restore(&request.to_string()).unwrap();
    for format in [Format::Json, Format::Drawing, Format::Battlesnake] {
        assert_eq!(Case::restore(&format.write(&case).unwrap()).unwrap().puzzle, case.puzzle);
    }
    request["closed"] = json!([[0, 0, 5]]);
    assert!(
        Case::restore(&request.to_string())
            .unwrap_err()
            .cause
            .starts_with("`closed` is no field of a Battlesnake request")
    );
}

#[test]
fn a_ruleset_is_read_from_the_request_and_kept_by_every_format() {
    let royale = json!({"name": "royale", "settings": {"hazardDamagePerTurn": 9, "royale": {"shrinkEveryNTurns": 10}}});
    for (ruleset, hazards, expected) in [
        (json!({"name": "standard"}), &[][..], "solo"),
        (json!({"name": "wrapped_constrictor"}), &[], "constrictor"),
        (royale.clone(), &[], "royale next 7 every 10 damage 9"),
        (royale, &[(3, 0), (3, 1), (3, 2), (3, 3)], "royale next 7 every 10 damage 9"),
    ] {
        let case = Case::restore(&changed(ruleset, hazards).to_string()).unwrap();
        assert_eq!(case.puzzle.ruleset().to_string(), expected);
        for format in [Format::Json, Format::Drawing, Format::Battlesnake] {
            assert_eq!(Case::restore(&format.write(&case).unwrap()).unwrap().puzzle, case.puzzle, "{format:?}");
        }
    }
}

#[test]
fn a_log_of_a_game_reads_as_its_requests() {
    let turn = request(&duel(&[]), 50);
    let first = json!({"id": "g", "ruleset": {"name": "standard"}, "map": "standard", "timeout": 500, "source": ""});
    let last = json!({"winnerId": "you", "winnerName": "you", "isDraw": false});
    let mut crashed = request(&State { body: vec![(-1, 1), (0, 1), (1, 1)], ..duel(&[]) }, 49);
    crashed["board"]["snakes"] = json!([]);
    assert!(moves(&crashed)["options"].as_object().unwrap().values().all(|option| option["fate"] != "survives"));
    let cases = read_all(&format!("{first}\n{turn}\n{crashed}\n{last}\n"), None, &NoMaps);
    assert_eq!(cases.into_iter().map(|case| case.unwrap().format).collect::<Vec<_>>(), [Format::Battlesnake; 2]);
}
