import { EventEmitter } from "events";
import { loadOrder } from "./orders";

const bus = new EventEmitter();

export class Basket {
  total(): number {
    return 0;
  }
}

export class Cart extends Basket {
  total(): number {
    bus.emit("cart:counted");
    return loadOrder() + super.total();
  }
}

bus.on("cart:counted", loadOrder);
