about-webhooks-source = The webhook { $name }
