import type { LucideIcon } from "lucide-react";

export interface Tab<Name> {
  name: Name;
  label: string;
  icon?: LucideIcon;
  count?: number;
}

interface Props<Name> {
  className: string;
  label: string;
  tabs: Tab<Name>[];
  current: Name;
  onChoose(name: Name): void;
}

export function Tabs<Name extends string>({ className, label, tabs, current, onChoose }: Props<Name>) {
  return (
    <nav className={`tabs ${className}`} aria-label={label}>
      {tabs.map(({ name, label, icon: Icon, count }) => (
        <button key={name} type="button" aria-current={name === current} onClick={() => onChoose(name)}>
          {Icon && <Icon aria-hidden />}
          <span>{label}</span>
          {count ? <span className="count">{count}</span> : null}
        </button>
      ))}
    </nav>
  );
}
