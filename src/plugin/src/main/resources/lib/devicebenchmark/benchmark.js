/* Filters, groups and choices in the plugin's tables. Text from results is only ever compared, never made into markup. */
(function () {
  "use strict";

  const RELOAD_MILLIS = 1500;

  function all(root, selector) {
    return Array.from(root.querySelectorAll(selector));
  }

  function isOn(button, attribute) {
    return button.getAttribute(attribute) === "true";
  }

  function onToggle(button, attribute, then) {
    button.addEventListener("click", function () {
      button.setAttribute(attribute, String(!isOn(button, attribute)));
      then();
    });
  }

  /** The test that the filter's controls stand for. Every word of the search must occur, in any order. */
  function readFilter(filter) {
    const words = filter.querySelector("#db-search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const states = all(filter, ".db-chip[aria-pressed=true]").map((chip) => chip.dataset.state);
    const select = filter.querySelector("select");
    const profile = select ? select.value : "";
    return {
      active: words.length > 0 || states.length > 0 || profile !== "",
      matches: (row) =>
        (states.length === 0 || states.includes(row.dataset.state)) &&
        (profile === "" || profile === row.dataset.profile) &&
        words.every((word) => (row.dataset.name + " " + row.dataset.profile).toLowerCase().includes(word)),
    };
  }

  function show(table, test) {
    let any = false;
    all(table, ".db-group").forEach(function (group) {
      const toggle = group.querySelector(".db-group__toggle");
      const open = !toggle || isOn(toggle, "aria-expanded");
      const rows = all(group, ".db-row");
      rows.forEach(function (row) {
        row.hidden = !(open && test.matches(row));
        const graph = row.querySelector(".db-graph__toggle");
        if (graph) {
          row.nextElementSibling.hidden = row.hidden || !isOn(graph, "aria-expanded");
        }
      });
      group.hidden = !rows.some(test.matches);
      any = any || !group.hidden;
    });
    table.querySelector(".db-no-match").hidden = any;
  }

  function setUpChoices(table, filter) {
    const rows = all(table, ".db-row");
    const box = (row) => row.querySelector("input[name=series]");
    function count() {
      const chosen = rows.filter((row) => box(row).checked).length;
      document.getElementById("db-chosen").textContent = chosen + " / " + rows.length;
      all(document, ".db-chosen-count").forEach((place) => (place.textContent = "(" + chosen + ")"));
    }
    function choose(id, wanted) {
      document.getElementById(id).addEventListener("click", function () {
        const test = readFilter(filter);
        rows.forEach((row) => (box(row).checked = wanted && test.matches(row)));
        count();
      });
    }
    choose("db-all", true);
    choose("db-none", false);
    table.addEventListener("change", count);
    count();
  }

  Behaviour.specify(".db-listing", "device-benchmark-listing", 0, function (table) {
    if (table.dataset.ready) {
      return;
    }
    table.dataset.ready = "true";
    const filter = document.querySelector(".db-filter");
    const update = () => show(table, readFilter(filter));
    function refilter() {
      // Matches are not left inside closed groups.
      const active = readFilter(filter).active;
      all(table, ".db-group__toggle").forEach((toggle) =>
        toggle.setAttribute("aria-expanded", active ? "true" : toggle.closest(".db-group").dataset.open),
      );
      update();
    }
    all(table, ".db-group__toggle, .db-graph__toggle").forEach((toggle) => onToggle(toggle, "aria-expanded", update));
    all(filter, ".db-chip").forEach((chip) => onToggle(chip, "aria-pressed", refilter));
    filter.addEventListener("input", refilter);
    if (document.getElementById("db-all")) {
      setUpChoices(table, filter);
      const chosen = all(table, "input[name=series]").filter((box) => box.checked);
      if (chosen.length === 1 && chosen[0].closest(".db-row").hidden) {
        filter.querySelector("#db-search").value = chosen[0].closest(".db-row").dataset.name;
        refilter();
      }
    }
  });

  // Jenkins adds its crumb to every form. An address that people pass on should hold only what they typed.
  Behaviour.specify("form.db-query", "device-benchmark-query", 0, function (form) {
    form.addEventListener("submit", () => all(form, "input[type=hidden]").forEach((field) => field.remove()));
  });

  Behaviour.specify(".db-agent[data-busy=true]", "device-benchmark-reload", 0, function () {
    function reloadUnlessTyping() {
      if (document.activeElement.matches("input")) {
        setTimeout(reloadUnlessTyping, RELOAD_MILLIS);
      } else {
        window.location.reload();
      }
    }
    setTimeout(reloadUnlessTyping, RELOAD_MILLIS);
  });
})();
