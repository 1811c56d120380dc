import { createContext, use } from "react";
import type { Store } from "./store";

export const StoreContext = createContext<Store | null>(null);
export const useStore = () => use(StoreContext)!;
