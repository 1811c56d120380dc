import { useEffect, useSyncExternalStore } from "react";
import { Gate } from "./shell/Gate";
import { Shell } from "./shell/Shell";
import { StoreContext } from "./state/context";
import type { Store } from "./state/store";
import { TextsContext, textsIn } from "./texts";

export function App({ store }: { store: Store }) {
  const { status, view, language } = useSyncExternalStore(store.subscribe, () => store.state);
  const texts = textsIn(language);
  useEffect(() => {
    document.documentElement.lang = texts.language;
  }, [texts]);
  return (
    <StoreContext value={store}>
      <TextsContext value={texts}>
        {view ? <Shell key={view.news.erasures} view={view} offline={status === "offline"} /> : <Gate status={status} />}
      </TextsContext>
    </StoreContext>
  );
}
