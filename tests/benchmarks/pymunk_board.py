"""The same board in pymunk, made as fast as we know how.

Steps are 1 ms, pivot joints give the sliding friction, and still bodies sleep. The space is
built once for a position, pockets are sensors, and Python looks in only every 25 steps.
"""

import math

import pymunk

from simulator.physics import geometry

STEP = 0.001
STEPS_BETWEEN_LOOKS = 25
#: pymunk multiplies the elasticities of the two shapes.
DISC_ELASTICITY = math.sqrt(geometry.DISC_RESTITUTION)
WALL = 50
COIN, STRIKER, POCKET = 1, 2, 4


class PymunkBoard:
    def __init__(self, coins):
        self.coins = coins
        self.space = pymunk.Space()
        self.space.sleep_time_threshold = 0.01
        self.space.idle_speed_threshold = 0.5
        self.fallen = set()
        self.add_frame()
        self.add_pockets(COIN, geometry.COIN_RADIUS)
        self.add_pockets(STRIKER, geometry.STRIKER_RADIUS)
        self.space.on_collision(POCKET, None, begin=self.drop)
        self.discs = [self.disc(COIN, geometry.COIN_MASS, geometry.COIN_RADIUS) for _ in coins]
        self.discs.append(self.disc(STRIKER, geometry.STRIKER_MASS, geometry.STRIKER_RADIUS))

    def add_frame(self):
        edge = geometry.FRAME + WALL
        corners = [(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)]
        for at, corner in enumerate(corners):
            wall = pymunk.Segment(self.space.static_body, corners[at - 1], corner, WALL)
            wall.elasticity = geometry.FRAME_RESTITUTION / DISC_ELASTICITY
            self.space.add(wall)

    def add_pockets(self, kind, radius):
        """Sensors that a disc of this size touches just as its centre comes over the hole."""
        for centre in geometry.POCKETS:
            sensor = pymunk.Circle(self.space.static_body, geometry.POCKET_RADIUS - radius, centre)
            sensor.sensor, sensor.collision_type = True, POCKET
            sensor.filter = pymunk.ShapeFilter(mask=kind)
            self.space.add(sensor)

    def disc(self, kind, mass, radius):
        body = pymunk.Body(mass, math.inf)
        shape = pymunk.Circle(body, radius)
        shape.elasticity = DISC_ELASTICITY
        shape.filter = pymunk.ShapeFilter(categories=kind)
        friction = pymunk.PivotJoint(self.space.static_body, body, (0, 0), (0, 0))
        friction.max_bias, friction.max_force = 0, mass * geometry.DECELERATION
        self.space.add(body, shape, friction)
        return body

    def drop(self, arbiter, space, _):
        body = arbiter.shapes[1].body
        self.fallen.add(body)
        space.add_post_step_callback(self.put_aside, body)

    def put_aside(self, space, body):
        body.position, body.velocity = (1000 + 100 * self.discs.index(body), 0), (0, 0)

    def play(self, strike):
        """Where each coin and then the striker came to rest; None for one that fell."""
        self.fallen.clear()
        places = [(coin.x, coin.y) for coin in self.coins] + [(strike.x, geometry.STRIKER_Y)]
        for body, place in zip(self.discs, places, strict=True):
            body.position, body.velocity = place, (0, 0)
        self.discs[-1].velocity = pymunk.Vec2d(strike.speed, 0).rotated_degrees(strike.angle)
        step = self.space.step
        while not all(body.is_sleeping for body in reversed(self.discs)):
            for _ in range(STEPS_BETWEEN_LOOKS):
                step(STEP)
        return [None if body in self.fallen else tuple(body.position) for body in self.discs]
