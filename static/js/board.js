// The card effects never change, so they stay out of the live view. Show those of the game being played.
(() => {
  function showEffects() {
    const { dataset, classList } = document.getElementById("view");
    for (const list of document.querySelectorAll(".effects")) {
      list.hidden = list.dataset.of !== dataset.game || classList.contains("gathering");
    }
  }

  addEventListener("live:after", showEffects, true);
})();
