// A state in words.

import { isUnfinished } from "./draft";
import { movesOf, type Scene } from "./scene";
import type { Match, State, Tool } from "./store";
import { count, hasDraftPose, poseLength, same, sizeOf } from "./types";

const KEYS = " On the keyboard, arrows move, Space clicks and Shift+arrows drag.";
const HINTS: Record<Tool, string> = {
  walls: "Drag to paint or rub out walls. Drag the snake's head, tail or middle, a goal or food, to move it.",
  snake: "Drag an end to lengthen or shorten the snake, or draw a new one from its tail.",
  goals: "Click to add or remove a goal, and drag to move one.",
  food: "Click to add food, to give it this rank, or to remove it. All must be eaten, lower ranks first.",
  pose: "Draw, from the tail, how the snake must lie at the end. It takes the place of the goals.",
  steer: "Steer with the arrow keys or the buttons. Backspace takes a move back.",
  watch: "The player plays classic snake from this position. Press an arrow to take over, and Play to hand back.",
};
const PROMISES = {
  wins: "The player promises to fill the board.",
  survives: "The player promises to survive.",
  neither: "The player promises nothing here.",
};
const ENDINGS = {
  won: "The board is full.",
  stalled: "The snake lives, but has no safe way to the food.",
  died: "The snake is stuck.",
};

export const isEditing = (tool: Tool): boolean => tool !== "steer" && tool !== "watch";

export function hintOf(tool: Tool): string {
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return HINTS[tool] + (!isEditing(tool) ? "" : isTouch ? " Hold a moment before you drag; a swipe scrolls." : KEYS);
}

function matchInWords({ moves, ending, note, promise }: Match): string {
  const standing = ending ? ENDINGS[ending] : (note ?? (promise ? PROMISES[promise] : ""));
  return ending ? `${standing} That took ${count(moves, "move")}.` : standing || "Press Play to watch the player.";
}

export function answerOf({ work: { puzzle }, answer: { result, bounds, failure, remark }, match }: State): string {
  if (match) return matchInWords(match);
  if (hasDraftPose(puzzle)) return `The pose has ${count(puzzle.pose?.length ?? 0, "segment")}, and needs ${poseLength(puzzle)}. Drag its head.`;
  if (result) return `${result.summary.charAt(0).toUpperCase()}${result.summary.slice(1)}. ${remark ?? ""}`.trim();
  if (failure) return `The search failed: ${failure}.`;
  if (!bounds) return "Searching…";
  const range = bounds.upper === null ? `at least ${count(bounds.lower, "move")}` : `between ${bounds.lower} and ${count(bounds.upper, "move")}`;
  return `Searching… ${range}, after ${count(bounds.nodes, "position")}`;
}

export function clockOf({ answer: { result }, at }: State): string {
  const [meal, all] = [result?.moves ?? 0, movesOf(result).length];
  return at > meal ? `escape ${at - meal} / ${all - meal}` : `${at} / ${meal}${at === meal && all > meal ? ", then the escape" : ""}`;
}

export function factsOf({ match }: State, { puzzle, position }: Scene): string {
  const facts = [
    `Length ${position.length.toLocaleString("en")}`,
    position.health !== null && `health ${position.health}`,
    puzzle.food && `${position.food.length} of ${puzzle.food.length} food left`,
    puzzle.rivals?.length && count(puzzle.rivals.length, "rival"),
    match && count(match.moves, "move"),
  ];
  return facts.filter(Boolean).join(", ");
}

export const labelOf = ({ puzzle, position }: Scene): string => `Board of ${sizeOf(puzzle).join(" by ")} with a snake of ${count(position.length, "segment")}`;

/** How the user's attempt stands against the optimum. */
export function scoreOf({ attempt: { moves, note }, answer: { result } }: State, { puzzle, position }: Scene): string {
  if (isUnfinished(puzzle)) return "Finish the pose first, with the Pose tool, or clear it.";
  const made = count(moves.length, "move");
  if (!position.done) return `${made}. ${note ?? (position.stuck ? "The snake is stuck." : "")}`;
  if (puzzle.safe && note !== "") return `You got there in ${made}${note ?? "…"}`;
  if (result?.status !== "shortest") return `You made it in ${made}.`;
  return `You made it in ${made}: ${moves.length === result.moves ? "the optimum!" : `the optimum is ${result.moves}.`}`;
}

export function cursorOf({ cursor, work: { puzzle } }: State): string {
  if (!cursor) return "";
  const things = [
    ["the head", puzzle.snake.slice(0, 1)],
    ["the body", puzzle.snake],
    ["a goal", puzzle.goals],
    ["food", puzzle.food],
    ["the pose", puzzle.pose],
  ] as const;
  const what = things.find(([, cells]) => cells?.some((cell) => same(cell, cursor)))?.[0];
  return `Row ${cursor[0]}, column ${cursor[1]}: ${what ?? (puzzle.map[cursor[0]]?.[cursor[1]] === "#" ? "a wall" : "open")}`;
}
