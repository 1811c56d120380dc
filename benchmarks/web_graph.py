"""How the web page bears a large conversation, in Chromium without a GPU.

python -m benchmarks.web_graph [MESSAGES]
"""

import asyncio
import statistics
import sys
import time

from benchmarks.web_trees import SHAPES, grow
from tests.web_page import bot_with_page, chromium, link_for, opened

ZOOM_STEPS = 6  # all the way out, where most is drawn
STILL, STEPS = (0, 0), {"deep": (0, -20), "comb": (-5, -10), "bushy": (-20, 0), "fan": (-20, 0)}  # px a frame

# Scrolls the graph a little in each frame, and gives the frames' lengths in milliseconds.
FRAMES = """async ([count, [deltaX, deltaY]]) => {
  const pane = document.querySelector(".react-flow__pane"), lengths = [];
  let last = await new Promise(requestAnimationFrame);
  while (lengths.length < count) {
    const wheel = new WheelEvent("wheel", { deltaX, deltaY, bubbles: true, cancelable: true });
    if (deltaX || deltaY) pane.dispatchEvent(wheel);
    const now = await new Promise(requestAnimationFrame);
    lengths.push(now - last);
    last = now;
  }
  return lengths;
}"""
CLICK = """async () => {
  const start = performance.now();
  document.querySelector(".node[aria-pressed=false]").click();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""


def spread(lengths: list[float]) -> str:
    return f"{statistics.median(lengths):.0f} / {statistics.quantiles(lengths, n=20)[-1]:.0f} ms"


async def main(size: int) -> None:
    print("| Shape | Chat shown | Graph shown | Nodes drawn | Frame, scrolling | Frame, streaming | Click |")
    print("|---" * 7 + "|")
    async with bot_with_page() as (bot, telegram, model), chromium() as browser:
        chat = telegram.private(1)
        model.default, model.delay = "word " * 2000, 0.02
        for shape in SHAPES:
            await grow(bot.services, shape, size)
            page = await opened(browser, "about:blank")
            link = await link_for(chat)
            start = time.perf_counter()
            await page.goto(link)
            await page.locator(".bubble").first.wait_for()
            chat_shown = time.perf_counter() - start
            await page.locator(".node[aria-pressed=true]").wait_for()
            graph_shown = time.perf_counter() - start
            for _ in range(ZOOM_STEPS):
                await page.get_by_label("Zoom out").click()
                await page.evaluate(FRAMES, [15, STILL])
            drawn = await page.locator(".node").count()
            scrolling = await page.evaluate(FRAMES, [150, STEPS[shape]])
            await page.get_by_label("Go to the chosen message").click()
            clicks = [await page.evaluate(CLICK) for _ in range(7)]
            await page.locator(".canvas").press("Home")  # a short history, so no summary is written first
            await page.locator("textarea").fill("Go on")
            await page.keyboard.press("Enter")
            await page.locator(".progress", has_text="word").wait_for()
            streaming = await page.evaluate(FRAMES, [120, STILL])
            await chat.ask("/stop", "Stopped")
            await page.context.close()
            print(
                f"| {shape} | {chat_shown:.1f} s | {graph_shown:.1f} s | {drawn} | {spread(scrolling)}"
                f" | {spread(streaming)} | {statistics.median(clicks):.0f} ms |",
                flush=True,
            )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
