// Keeps a page's waits up to date, by asking the preview's server. It is in no built site.
(() => {
  const address = document.currentScript.dataset.address;
  const panel = () => document.getElementById("proof-waits");
  const FOLDED = "proofpress-waits-folded";

  // Each result reloads the page, and the panel stays as the author left it.
  // On a phone it starts folded, since it would cover the text.
  function foldAsBefore() {
    const isNarrow = matchMedia("(max-width: 600px)").matches;
    if (panel()) panel().open = !(sessionStorage.getItem(FOLDED) ?? isNarrow);
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#proof-waits summary")) return;
    sessionStorage.setItem(FOLDED, panel().open ? "yes" : "");
  });

  function showPanel(html) {
    const fresh = document.createRange().createContextualFragment(html).firstElementChild;
    if (!fresh) return panel()?.remove();
    if (!panel()) {
      document.body.append(fresh);
      return foldAsBefore();
    }
    // The summary itself stays, since it may have the focus.
    for (const part of ["summary", "ul"]) {
      panel().querySelector(part).replaceChildren(...fresh.querySelector(part).childNodes);
    }
  }

  async function update() {
    // Looked for each time, since instant navigation swaps the article and keeps this script.
    const marks = [...document.querySelectorAll("[data-proof-waits]")];
    if (!marks.length) return showPanel("");
    if (document.hidden) return;
    const body = JSON.stringify([...new Set(marks.map((mark) => mark.dataset.proofWaits))]);
    try {
      const answer = await (await fetch(address, { method: "POST", body })).json();
      for (const mark of marks) mark.textContent = answer.marks[mark.dataset.proofWaits];
      showPanel(answer.panel);
    } catch {
      if (!panel()) return;
      panel().querySelector("summary").textContent = panel().dataset.gone;
      panel().querySelector("ul").replaceChildren();
      for (const mark of marks) mark.textContent = "…";
    }
  }

  async function everySecond() {
    const next = performance.now() + 1000;
    await update();
    setTimeout(everySecond, next - performance.now());
  }

  foldAsBefore();
  everySecond();
})();
