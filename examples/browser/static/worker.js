// A worker with a Python of its own: a review takes seconds, and would freeze the page.

onmessage = async ({ data: { saved, lang } }) => {
  try {
    const { python } = await import("./python.js");
    const game = python.pyimport("game").Game(saved, lang);
    postMessage(JSON.parse(game.review((...progress) => postMessage({ progress }))));
  } catch (error) {
    reportError(error); // A rejected promise would not reach the page.
  }
};
