from core.services import Services


async def send_due_reminders(services: Services) -> None:
    pass
