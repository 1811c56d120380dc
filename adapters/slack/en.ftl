slack-setup-about = Install the app, and take the bot token from OAuth & Permissions. Under Basic Information, make an app-level token with connections:write; for HTTP mode, take the signing secret there instead.
slack-setup-manifest = For Slack, paste this manifest at api.slack.com/apps, under Create New App, From a manifest:
slack-setup-token = Bot token, xoxb-…
slack-setup-second = App token, xapp-…, or signing secret

slack-app-about = Drafts and keeps long documents with your team.
slack-command-about = Draft, review and export documents
slack-name-unfit = A Slack app's name has 1 to { $limit } characters.
slack-url-unfit = Slack's request URL looks like https://example.org/slack/events

slack-typing = is thinking…
slack-recording-late = I cannot record your request just now, and will keep trying. If no answer comes, please send it again later.
slack-not-recorded = I could not record this request. If no answer follows, please send it again:
slack-answer-for = This answers your command in { $channel }, where I cannot write. Invite me there to get answers in the channel.
slack-type-there = In place of the buttons, type there:
slack-file-in-private = I cannot upload files here, so { $name } is in your direct messages with me.
slack-form-busy = I cannot read the documents just now. Please try again in a moment.
slack-form-stale = I cannot confirm that you are still in that channel. Copy your text and open this form again there.

slack-home-stranger = I work only with people whom an owner has admitted. Write to me in the **Messages** tab to get a pairing code.
slack-home-private = In your messages with me
slack-home-channel = In { $channel }, where its buttons are answered
slack-home-answered-private = The answer is in the Messages tab.
slack-home-answered = The answer is in { $channel }.
slack-home-unchecked = Slack did not say which channels you are in, so their documents are not shown. `chancery doctor` checks the app's scopes.

slack-bot-token-fine = Slack accepts the bot token of @{ $user } in { $team }.
slack-bot-token-refused = Slack refuses SLACK_BOT_TOKEN ({ $cause }).
slack-bot-token-personal = SLACK_BOT_TOKEN is not a bot's token.
slack-bot-token-fix = At api.slack.com/apps, open the app's OAuth & Permissions, install it to the workspace, and put the Bot User OAuth Token (it starts with xoxb-) in SLACK_BOT_TOKEN.
slack-app-token-fine = Slack accepts the app-level token for Socket Mode.
slack-app-token-refused = Slack refuses SLACK_APP_TOKEN ({ $cause }).
slack-app-token-fix = At api.slack.com/apps, turn on Socket Mode, generate an app-level token with the scope connections:write under Basic Information, and put it (it starts with xapp-) in SLACK_APP_TOKEN.
slack-unreachable = Slack could not be asked about { $setting } ({ $cause }).
slack-unreachable-fix = Check the network, HTTPS_PROXY and CHANCERY_SLACK_API_URL, and try again in a minute.
slack-scopes-fine = The Slack app has every scope that it needs.
slack-scopes-missing = The Slack app lacks scopes that it needs: { $scopes }.
slack-scopes-wanted = The Slack app lacks the scopes { $scopes }, so its Home tab cannot list the documents of channels.
slack-scopes-unknown = Slack did not list the app's scopes.
slack-scopes-fix = Paste the output of `chancery setup --manifest` into the app's App Manifest page, and reinstall the app.
slack-http-fine = Slack's requests are taken at { $address }{ $path }. Only a request from Slack can prove SLACK_SIGNING_SECRET right.
slack-no-way-in = Slack has no way to reach the bot: neither SLACK_APP_TOKEN nor SLACK_SIGNING_SECRET is set.
slack-no-way-in-fix = Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET (under the app's Basic Information) for HTTP mode.

home-waiting = Needs your attention
home-documents = Documents
home-empty = You have no documents yet. Start one, or send me a file in the **Messages** tab, and I will offer to import it.
home-more = Documents not shown: { $count }. `/doc list` lists all of a chat's.
