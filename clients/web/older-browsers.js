/** What Safari 16 lacks. It is the last that an iPhone 8 or X can run. */

Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, index) => {
    const key = keyOf(item, index);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  });
  return groups;
};
