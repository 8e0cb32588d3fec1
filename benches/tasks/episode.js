// Added to each task's page: starts the seeded episode, and reports its goal and its reward to the benchmark.

addEventListener("load", () => {
  const wob = /** @type {any} */ (window);
  const { core } = wob;

  /** Synchronous, so that a reward is in before the planner is asked again. @param {object} facts */
  function report(facts) {
    const request = new XMLHttpRequest();
    request.open("POST", location.href, false);
    request.send(JSON.stringify(facts));
  }

  wob.Math.seedrandom(Number(core.QueryString.seed));
  core.EPISODE_MAX_TIME = 3_600_000;
  core.startEpisodeReal();
  core.clearTimer();
  report({ goal: core.getUtterance() });
  if (window !== parent) return location.replace("/next");

  // MiniWoB++ leaves these out of its own observations too. The goal reaches the agent as a user's would.
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = "#query { visibility: hidden } #reward-display, #click-canvas { display: none }";

  // The page calls this once the episode has its reward, to offer another one.
  core.startEpisode = () => {
    report({ reward: wob.WOB_RAW_REWARD_GLOBAL });
    style.textContent += "body > :not(#over) { display: none !important } body { background: white }";
    document.body.insertAdjacentHTML("beforeend", "<p id=over>The task is over.</p>");
  };
});
