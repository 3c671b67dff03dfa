// Runs in every test page, and reports each word that is shown and matches `jargon`.
(jargon, link) => {
  const attributes = ["aria-label", "title", "placeholder", "alt"];
  const report = (finding) => console.debug(`jargon ${JSON.stringify(finding)}`);

  function check(text, element) {
    // A box that holds a file's source, or an example of one, is meant to read like a file.
    if (!text || element?.closest("script, style, pre, textarea")) return;
    for (const word of text.replace(link, "").match(jargon) ?? [])
      report({ word, text: text.slice(0, 300) });
  }
  function scan(node) {
    if (node.nodeType === Node.TEXT_NODE) check(node.data, node.parentElement);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    for (const name of attributes) check(node.getAttribute(name), node);
    node.childNodes.forEach(scan);
  }
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes, attributeName } of changes) {
      if (type === "attributes") check(target.getAttribute(attributeName), target);
      else if (type === "characterData") scan(target);
      else addedNodes.forEach(scan);
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: attributes,
  });
  addEventListener(
    "input",
    ({ target }) => target.matches("input:not([type=radio], [type=checkbox]), textarea") && report({ typed: target.value }),
    true,
  );
}
