about-webhooks-source = Вебхук { $name }
