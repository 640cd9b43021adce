// Runs the learner's code. A worker serves one run and is then ended, so that nothing is left for
// the next run, whose worker starts at once. Ending a worker is also the only way to stop a loop.
const runs = (() => {
  let spare = null,
    interrupt = () => {};

  function warm() {
    if (spare) return spare;
    const ask = startPython();
    spare = { ask, ready: ask({ code: {} }) };
    spare.ready.catch(() => {}); // a run says so
    return spare;
  }

  const unlessInterrupted = (work) =>
    new Promise((resolve, reject) => {
      interrupt = resolve;
      work.then(resolve, reject);
    });

  // Gives Python's reply, or null if the run was stopped. `onCall` hears of each call of the code.
  async function run(given, onCall) {
    const { ask, ready } = warm();
    if (!(await unlessInterrupted(ready))) return null;
    let timer;
    function watch({ call }) {
      onCall();
      clearTimeout(timer);
      timer = setTimeout(interrupt, settings.seconds * 1000, { overran: call });
    }
    const code = { form: given, lessons: settings.lessons };
    const reply = await unlessInterrupted(ask({ code }, watch)).finally(() => {
      clearTimeout(timer);
      ask.end();
      spare = null;
      warm();
    });
    return reply?.overran ? unlessInterrupted(spare.ask({ code: reply })) : reply;
  }

  return { warm, run, stop: () => interrupt(null) };
})();
