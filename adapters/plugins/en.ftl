# A plugin's own words.
plugin-words = { "en" ->
    [ru] { $ru }
   *[en] { $en }
}
plugin-done = Done.
plugin-slow = { $name } did not finish within { $seconds } s.
plugin-failed = { $name } failed: { $cause }
tool-arguments = Wrong arguments for { $tool }: { $cause }

plugin-skipped = The plugin { $name } is skipped. { $problem }
plugin-problem = The plugin { $name } has a problem. { $problem }
plugin-raised = It could not be loaded: { $cause }
plugin-setup-slow = It was not set up within { $seconds } s. Slow work belongs in `api.background`.
plugin-bad-role = There is no role “{ $name }”. There are: { $roles }.
plugin-needs-package = It needs the Python module { $package }, which is not installed.
plugin-no-setup = It has no `setup(api)`. If it is only a helper, begin its name with `_`.
plugin-clash = The name { $name } is already taken.
plugin-bad-name = “{ $name }” cannot be a name: use letters, digits and `_`.
plugin-bad-command = “{ $name }” cannot be a command: use up to 32 small Latin letters, digits and `_`.
plugin-settings-missing = It is only half configured: set { $variables }.
plugin-settings-wrong = A setting is wrong. { $cause }
plugin-setting-pairs = { $variable } should look like `name=value,name=value`.
plugin-setting-twice = { $variable } names { $name } twice.

doctor-check-plugins = Plugins
