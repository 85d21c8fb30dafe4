import { startThread } from "../js/node-thread.js";
import { jobsOn } from "./jobs.js";

export { GridstampError } from "./jobs.js";
export const { solve, apply, classify, analyze, generate, place } = jobsOn(startThread);
