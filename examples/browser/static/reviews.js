// Reviews are made once: one goes on when its dialog is closed, and is kept as long as the tab.
// They stay out of localStorage, where they would take the games' room.

import { keep, kept } from "./screen/dom.js";
import { lang } from "./screen/words.js";

const jobs = new Map();

function start(key, saved) {
  const [job, worker] = [{}, new Worker("worker.js", { type: "module" })];
  worker.postMessage({ saved, lang });
  job.report = new Promise((resolve, reject) => {
    worker.onerror = (error) => (jobs.delete(key), reject(error));
    worker.onmessage = ({ data }) => {
      if (data.progress) return job.tell(...(job.progress = data.progress));
      keep(key, JSON.stringify(data), "sessionStorage");
      resolve(data);
    };
  }).finally(() => worker.terminate());
  jobs.set(key, job);
  return job;
}

export async function review(saved, tell) {
  const key = `truc review ${lang} ${saved}`;
  const made = kept(key, "sessionStorage");
  if (made) return JSON.parse(made);
  const job = Object.assign(jobs.get(key) ?? start(key, saved), { tell });
  if (job.progress) tell(...job.progress);
  return job.report;
}
