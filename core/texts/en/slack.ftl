slack-app-about = Drafts and keeps long documents with your team.
slack-command-about = Draft, review and export documents
slack-name-unfit = A Slack app's name has 1 to { $limit } characters.
slack-url-unfit = Slack's request URL looks like https://example.org/slack/events
