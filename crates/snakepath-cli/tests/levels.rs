//! `generate` makes what is ordered.

mod common;

use common::run;
use serde_json::{Value, json};

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn any_number_of_threads_makes_the_same_puzzles() {
    for order in
        ["--size 6 --food 2 --unique", "--kind sealed --size 5 --steps 50", "--kind played --size 6", "--size 5"]
    {
        let [one, three] = ["-j1", "--jobs=3"].map(|jobs| run(&format!("generate -n30 {order} {jobs}"), ""));
        assert_eq!((one.code, one.out.lines().count(), &one), (0, 30, &three), "{order}");
    }
}

#[test]
fn no_level_comes_twice_and_the_last_is_the_last() {
    // A head on one of four cells, and the goal across from it.
    let [one, three] =
        ["-j1", "-j3"].map(|jobs| run(&format!("generate -n5 --size 2 --length 1 --walls 0 --moves 2 {jobs}"), ""));
    let heads: std::collections::HashSet<_> =
        objects(&one.out).iter().map(|level| level["snake"].to_string()).collect();
    assert_eq!((one.code, heads.len(), one.out.lines().count(), &one), (2, 4, 4, &three));
    assert!(one.err.contains("after 4 levels"), "{one:?}");
}

#[test]
fn the_body_cost_and_the_meta_reach_the_results() {
    let levels = run(r#"generate -n20 --size 6 --length 4 --food 2 --body-cost 4.. --meta {"tier":1}"#, "").out;
    let results = run("solve --stats", &levels).out;
    let costs: Vec<_> = objects(&results).iter().map(|result| result["body_cost"].as_u64().unwrap()).collect();
    assert!(costs.len() == 20 && costs.iter().all(|&cost| cost >= 4), "{costs:?}");
    assert!(objects(&levels).iter().all(|level| level["meta"] == json!({"tier": 1})));
    assert_eq!(run("show", &levels).out.matches("; the body costs").count(), 20);
    for refused in ["--meta easy", "--meta 1 --format poj", "--size 4..", "--food 1..", "--kind sealed --body-cost 2"] {
        assert_eq!(run(&format!("generate {refused}"), "").code, 2, "{refused}");
    }
}
