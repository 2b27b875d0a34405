import { Cart } from "./cart";

export function loadOrder(): number {
  fetch("/orders/7");
  fetch("/nowhere");
  return new Cart().total();
}
