command-plugins = Plugins and connectors: what is on, and what is wrong

plugins-state = **{ $name }**: { $state ->
    [on] on
    [off] off
   *[broken] skipped
}
plugins-commands = Commands:
plugins-tools = Tools:
plugins-writing-tools = Tools that wait for approval:
plugins-sources = Sources:
plugins-routes = Routes:
plugins-part = { $name }: { $problem }
plugins-settings = Settings: { $names }
plugins-none = No plugin is on.
plugins-off = Off until configured: { $names }.
plugins-hint = `/plugins NAME` shows one with its settings. Changes take effect when I am restarted.
plugins-unknown = There is no plugin “{ $name }”.
plugins-button-all = All plugins
