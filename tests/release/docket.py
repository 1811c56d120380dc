"""The plugin in a release's data folder. It uses each kind of thing that a plugin can register."""

from pydantic import BaseModel


class Settings(BaseModel):
    court: str


def setup(api):
    settings, filed = api.settings(Settings), api.folder / "filed.txt"
    announce = api.announcer("post", "Letters from the court", ru="Письма из суда")

    @api.command("docket", "List what is filed", ru="Показать поданное")
    def docket(call):
        return f"{settings.court}, for {call.sender_name}: {filed.read_text('utf-8')}end."

    @api.tool("look", "Look a case up.", effect="reads", roles=["researcher"])
    def look(case: str):
        return f"{case} is heard in March."

    @api.tool("file", "File a paper.", roles=["researcher"])
    def file(paper: str):
        with filed.open("a", encoding="utf-8") as papers:
            papers.write(f"{paper}; ")
        return f"{paper} is lodged."

    @api.source("hearings", "The hearings", ru="Заседания", seconds=60)
    def hearings():
        yield api.item("first", "A hearing on costs", "high", ru="Заседание о расходах")

    @api.route("POST", "post")
    async def post(request):
        await announce(api.item("letter", request.body.decode(), "high"))
        return 200
