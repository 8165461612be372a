/** Hides the note that the page's scripts did not start, unless one fails. Old browsers must be able to run this. */

(function () {
  var root = document.documentElement;

  /** @param {ErrorEvent} event */
  function failed(event) {
    var target = event.target;
    // An extension's scripts may fail too, and do the page no harm.
    var source = target instanceof HTMLScriptElement ? target.src : event.filename;
    var ours = source ? source.indexOf(location.origin + "/static/") === 0 : /SyntaxError/.test(event.message);
    if (!ours) return;
    root.removeAttribute("data-scripts");
    var note = document.getElementById("unstarted");
    if (note) note.setAttribute("role", "alert");
  }

  function stopWatching() {
    removeEventListener("error", failed, true);
    removeEventListener("beforeunload", stopWatching);
  }

  if (!("noModule" in document.createElement("script"))) return;
  root.setAttribute("data-scripts", "");
  addEventListener("error", failed, true);
  // By then every module has run.
  addEventListener("DOMContentLoaded", stopWatching);
  // Leaving a page that is still loading makes its scripts fail.
  addEventListener("beforeunload", stopWatching);
})();
