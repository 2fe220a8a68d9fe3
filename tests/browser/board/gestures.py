"""Real mouse and touch input for a page with one `.board`. A strike is {x, angle, speed}."""

import contextlib

# The striker's line, the point to pull from and the point to pull to, all in the window.
PLAN = """async ({x, angle, speed}) => {
  // The page's own copies, which it has even with no connection.
  const beside = document.querySelector("link[href$='board/board.css']").href;
  const { SLACK, powerOf, reach } = await import(new URL("pull.js", beside));
  const plane = await import(new URL("plane.js", beside));
  const host = document.querySelector(".board"), { board } = host;
  const top = board.striker.y > 0;
  const spot = { x: top ? -x : x, y: board.striker.y };
  const heading = plane.seated(plane.polar(angle * plane.DEGREE), top);
  const back = plane.towards(board.toClient(plane.along(spot, heading, 50)), board.toClient(spot));
  const from = board.toClient({ x: 0, y: 0 });
  const scale = plane.distance(from, board.toClient({ x: 1, y: 0 }));
  const length = SLACK + powerOf(speed) * (reach(from, back, scale) - SLACK);
  return {
    slide: [board.toClient(board.striker), board.toClient(spot)],
    pull: [from, plane.along(from, back, length)],
  };
}"""


class Mouse:
    def __init__(self, page):
        self.mouse = page.mouse

    def press(self, point):
        self.move(point)
        self.mouse.down()

    def move(self, point):
        self.mouse.move(point["x"], point["y"])

    def release(self):
        self.mouse.up()


class Finger:
    def __init__(self, page):
        self.devtools = page.context.new_cdp_session(page)

    def send(self, kind, *points):
        touches = [{**point, "id": index} for index, point in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def press(self, point):
        self.send("touchStart", point)

    def move(self, point):
        self.send("touchMove", point)

    def release(self):
        self.send("touchEnd")


def shifted(point, x=0, y=0):
    return {"x": point["x"] + x, "y": point["y"] + y}


def to_client(page, point):
    return page.locator(".board").evaluate("(host, point) => host.board.toClient(point)", point)


def wait_for(page, state):
    page.locator(f".board[data-state={state}]").wait_for()


@contextlib.contextmanager
def holding(hand, start, *points):
    hand.press(start)
    for point in points:
        hand.move(point)
    yield
    hand.release()


def drag(hand, start, *points):
    with holding(hand, start, *points):
        pass


def flick(page, strike, hand=None):
    """Waits for the person's turn, drags the striker to its spot, pulls back and lets go."""
    hand = hand or Mouse(page)
    wait_for(page, "aiming")
    page.locator(".board").scroll_into_view_if_needed()
    plan = page.evaluate(PLAN, strike)
    start, spot = plan["slide"]
    # The detour makes even a very short slide count as one.
    drag(hand, start, shifted(start, x=30), spot)
    start, end = plan["pull"]
    drag(hand, start, shifted(start, y=30), end)


def touch_flick(page, strike):
    flick(page, strike, Finger(page))


def drag_due(page, point, hand=None):
    """Drags the due man to a point of the board, and leaves it there unconfirmed."""
    wait_for(page, "placing")
    page.locator(".board").scroll_into_view_if_needed()
    start = to_client(page, page.locator(".board").evaluate("host => host.board.due"))
    drag(hand or Mouse(page), start, shifted(start, x=30), to_client(page, point))
