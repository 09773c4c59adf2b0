export function total(items) {
  return items.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
}
