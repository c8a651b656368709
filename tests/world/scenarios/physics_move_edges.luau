-- What comes between a move and its end: the surroundings, the game and the network.

local Body = require("../Body")
local Check = require("../Check")
local Game = require("../Game")
local Meddle = require("../Meddle")
local Ring = require("../Ring")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3
local AWAY = Ring.AWAY

local SLIDE = { Reaction = "Flinch", Distance = 12, StunSeconds = 1, WalkScale = 0 }
local FLIGHT =
	{ Reaction = "Launch", Height = 10, Distance = 12, HangSeconds = 0.4, StunSeconds = 0.3 }

local cases = {}

-- Runs `trial(ring)` for a `few` of: an R15 player, an R6 player, an R15 NPC and an R6 NPC.
local function forEach(few, trial, options)
	Sight.trials(4, few, function(number)
		local given = table.clone(options or {})
		given.rig, given.victim =
			if number % 2 == 1 then "R15" else "R6", if number <= 2 then "player" else "NPC"
		given.ping = 0.15
		trial(Ring.new(given))
	end)
end

local function expectWalking(ring)
	ring:await("Idle")
	ring.world:step(0.5)
	Check.peersAgree(ring.world, ring.victim)
	Check.walk(ring.world, { ring.victim })
end

-- The greatest of some measure of a body's parts, over a time.
local function furthest(ring, body, seconds, measure)
	local most = -math.huge
	Sight.during(ring.world, seconds, function()
		for _, part in body:GetChildren() do
			most = if part:IsA("BasePart") then math.max(most, measure(part)) else most
		end
	end)
	return most
end

cases["a thin wall stops a slide and a launch, and the launch is one impact on it"] = function()
	forEach({ 4 }, function(ring)
		local wall = ring.world:block(CFrame.new(0, 20, 8.1), Vector3.new(40, 40, 0.2))
		ring.world:settle()
		ring:land(SLIDE, "Stunned")
		ring.world:step(0.8)
		expect.near(ring.root.Position.Z, 7, 0.3, "where the slide ends")
		ring.Teeter.Stop(ring.victim)
		ring.body:PivotTo(CFrame.new(0, 3, 0))
		ring.world:step(1)

		local impacts, seen = Game.collect(ring.Teeter.Impacted), ring.attacker:find(ring.victim)
		ring:land({ Reaction = "Launch", Height = 8, Distance = 80, HangSeconds = 0.3 }, "Launched")
		local reach = furthest(ring, ring.body, 0.6, function(part)
			return math.max(part.Position.Z, seen.Head.Position.Z)
		end)
		assert(reach > 6 and reach < 8, `a part came to {reach}, and the wall is at 8`)
		expect.equal(#impacts, 1, "impacts before the landing")
		expect.equal(impacts[1][4], wall)
		expect.near(impacts[1][5], -AWAY, 0.01, "the normal")
		assert(impacts[1][3] > 80, `it closed at {impacts[1][3]} studs/s`)
	end)
end

cases["a fast slide over a crate or up steps is not flung"] = function()
	forEach({ 2, 3 }, function(ring)
		for _, heights in { { 1.9 }, { 0.7, 1.4, 2.1, 2.8 } } do
			local blocks, top = {}, 0
			ring.body:PivotTo(CFrame.new(0, 3, 0))
			for step, height in heights do
				local place = CFrame.new(0, height / 2, 3 + 1.4 * step)
				blocks[step] = ring.world:block(place, Vector3.new(20, height, 1.4))
			end
			ring.world:step(0.6)
			ring:land({ Reaction = "Flinch", Distance = 20, StunSeconds = 0.8 }, "Stunned")
			Sight.during(ring.world, 1, function()
				top = math.max(top, ring.root.Position.Y)
			end)
			assert(top < 3 + heights[#heights] + 2, `its root rose to {top}`)
			for _, block in blocks do
				block:Destroy()
			end
			expectWalking(ring)
		end
	end)
end

cases["a ceiling stops a launch, which still lands on time"] = function()
	forEach({ 2 }, function(ring)
		ring.world:block(CFrame.new(0, 9.1, 0), Vector3.new(60, 0.2, 60))
		ring.world:settle()
		ring:land({ Reaction = "Launch", Height = 30, Distance = 6, StunSeconds = 0.5 }, "Launched")
		local top = furthest(ring, ring.body, 1.3, function(part)
			return part.Position.Y
		end)
		assert(top > 7 and top < 9, `a part came to {top}, and the ceiling is at 9`)
		expect.equal(ring:mode(), "Limp")
		expect.near(ring.root.Position, Vector3.new(0, 1, 6), 2)
	end)
end

cases["a knockdown skims up a ramp, and over the drop beyond it falls on"] = function()
	forEach({ 4 }, function(ring)
		local world = ring.world
		world:block(CFrame.new(0, 0, 6) * CFrame.Angles(-0.4, 0, 0), Vector3.new(20, 0.2, 20))
		world:settle()
		ring:land({ Reaction = "Knockdown", Distance = 30 }, "Launched")
		local sunk = furthest(ring, ring.body, 1, function(part)
			local place = part.Position
			return if place.Z > 6 and place.Z < 15
				then (place.Z - 6) * math.tan(0.4) - place.Y
				else -1
		end)
		assert(sunk < 0, `a part went {sunk} studs into the ramp`)
		assert(
			ring.root.Position.Z > 29 and ring.root.Position.Y < 2,
			`it ended at {ring.root.Position}`
		)
	end)
end

cases["a slide and a launch keep their distance on a moving floor"] = function()
	forEach({ 3 }, function(ring)
		ring.world.floor.AssemblyLinearVelocity = Vector3.new(20, 0, 0)
		ring.world:step(0.5)
		for _, move in { { SLIDE, "Stunned" }, { FLIGHT, "Launched" } } do
			local start = ring:land(move[1], move[2])
			local began = ring.world.now - (if ring.client then Ring.TICK else 0)
			ring.world:step(1.08)
			local carried = Vector3.new(20, 0, 0) * (ring.world.now - began)
			expect.near(
				(ring.root.Position - start - carried) * Vector3.new(1, 0, 1),
				AWAY * 12,
				0.6,
				move[2]
			)
			ring.world:step(0.2)
		end
	end)
end

cases["distances hold at any frame rate and size, and on a shaky line"] = function()
	local trials =
		{ { fps = 24 }, { fps = 45, scale = 2 }, { fps = 144, scale = 0.5 }, { jitter = 0.05 } }
	Sight.trials(#trials, { 1 }, function(number)
		local trial = trials[number]
		local ring = Ring.new({ ping = 0.15, scale = trial.scale })
		ring.client.fps, ring.client.jitter = trial.fps or 60, trial.jitter or 0
		local start = ring:land(SLIDE, "Stunned")
		ring.world:step(1.1)
		expect.near(ring.root.Position - start, AWAY * 12, 0.3, "the slide")
		local top, travel = ring:fly(FLIGHT)
		expect.near(top, 10, 0.5, "the top")
		expect.near(travel, AWAY * 12, 0.6, "the landing")
	end)
end

cases["one who is killed by a launch, or during it, falls limp and stays so"] = function()
	for _, when in { 0, 0.5 } do
		forEach(if when == 0 then { 2 } else { 1 }, function(ring)
			ring:hit(Ring.UPPERCUT)
			ring.world:step(when)
			ring.victim.Humanoid.Health = 0
			local top = furthest(ring, ring.body, 2, function()
				return ring.root.Position.Y
			end)
			expect.near(top, 13, 1.5, `the top, killed after {when} s`)
			assert(
				ring.root.Position.Y < 2 and #Sight.loose(ring.body) >= 5,
				"it is not lying limp"
			)
			expect.equal(ring.Teeter.GetState(ring.victim), Game.RAGDOLL)
		end)
	end
end

cases["Stop, Recover or Reset in the middle of a move leaves the rig as it was"] = function()
	local trials =
		{ { "Stop", FLIGHT }, { "Stop", SLIDE }, { "Recover", FLIGHT }, { "Reset", FLIGHT } }
	for place, trial in trials do
		forEach({ if place <= 2 then 2 * place - 1 else 2 * place - 4 }, function(ring)
			local before = Body.snapshot(ring.owner, ring.victim)
			ring:hit(trial[2])
			ring.world:step(0.4)
			ring.Teeter[trial[1]](ring.victim)
			expect.equal(ring.Teeter.CanAct(ring.victim), trial[1] ~= "Recover")
			ring.world:step(1)
			expectWalking(ring)
			ring.world:step(1)
			for _, change in World.diff(before, Body.snapshot(ring.owner, ring.victim)) do
				assert(string.find(change, "Transform"), change) -- which Animate is playing
			end
		end)
	end
end

cases["Recover drops a player out of a launch that the server has yet to see"] = function()
	local ring = Ring.new({ ping = 0.3 })
	ring:hit(FLIGHT)
	ring.world:step(0.3)
	ring.Teeter.Recover(ring.victim)
	ring.world:step(0.9)
	expect.near(ring.root.Position.Y, 3, 0.5, "the root's height")
end

cases["a launch lifts a body off the floor by its Height, to its Distance"] = function()
	forEach({ 2 }, function(ring)
		ring.Teeter.Ragdoll(ring.victim, { Velocity = AWAY * 10, Duration = 0 })
		ring.world:step(2)
		local top, travel = ring:fly(FLIGHT)
		expect.near(top, 10, 0.5, "the top")
		expect.near(travel, AWAY * 12, 0.6, "the landing")
	end)
end

cases["a hit-stop buries nobody who lies face down"] = function()
	forEach({ 4 }, function(ring)
		ring.Teeter.Hit(ring.victim, {
			Impact = { Reaction = "Knockdown", Distance = 3 },
			Direction = -AWAY + Vector3.xAxis / 2,
		})
		ring.world:step(1.5)
		assert(ring.root.CFrame.LookVector.Y < -0.5, "it is not face down")
		ring:land(Ring.UPPERCUT, "Launched")
		Sight.during(ring.world, 0.3, function()
			assert(ring.body.Head.Position.Y > 0.2, `the head is at {ring.body.Head.Position.Y}`)
		end)
	end)
end

cases["a body that is anchored or welded for part of a launch is not flung"] = function()
	for place, hold in { Meddle.anchor, Meddle.weld } do
		forEach({ 2 * place - 1 }, function(ring)
			ring:hit(FLIGHT)
			ring.world:step(0.2)
			local letGo = hold(ring.world, ring.victim)
			ring.world:step(0.35)
			letGo()
			local fastest = furthest(ring, ring.body, 1.2, function()
				return ring.root.AssemblyLinearVelocity.Magnitude
			end)
			assert(
				fastest < 110 and ring.root.Position.Magnitude < 20,
				`{fastest} studs/s, {ring.root.Position}`
			)
			expectWalking(ring)
		end)
	end
end

cases["a launch goes on from where it is teleported to"] = function()
	forEach({ 1 }, function(ring)
		ring:land(FLIGHT, "Launched")
		ring.world:step(0.4)
		ring.body:PivotTo(ring.root.CFrame + Vector3.new(100, 0, 0))
		ring.world:step(1)
		expect.near(ring.root.Position, Vector3.new(100, 1, 12), 4)
		expect.near(
			ring.attacker:find(ring.victim).HumanoidRootPart.Position,
			ring.root.Position,
			6
		)
	end)
end

cases["a launch reaches its end through a change of owner"] = function()
	for _, givenAt in { -0.5, 0.45 } do
		forEach({ if givenAt < 0 then 3 else 4 }, function(ring)
			if ring.client then
				return
			end
			local world = ring.world
			if givenAt < 0 then
				Meddle.own(world, ring.victim, ring.attacker)
				world:step(-givenAt)
			end
			ring:hit(FLIGHT)
			world:step(0.45)
			Meddle.own(world, ring.victim, if givenAt < 0 then nil else ring.attacker)
			world:step(0.9)
			local root = world:owner(ring.victim):find(ring.victim).HumanoidRootPart
			expect.near(root.Position, Vector3.new(0, 1, 13), 3)
			expectWalking(ring)
		end)
	end
end

cases["the attacker sees a launch at once, and the body never jumps or comes apart"] = function()
	for place, delay in { 0.1, 0.5 } do
		forEach({ place + 1 }, function(ring)
			local seen = ring.attacker:find(ring.victim)
			ring:hit(FLIGHT)
			ring:await("Launched", ring.attacker)
			local last, stride, gap = seen.Head.Position, Sight.worst(), Sight.worst()
			local function look()
				stride.note((seen.Head.Position - last).Magnitude, ring.world.now)
				local slides = Body.isR6(seen) and #Sight.loose(seen) == 0 -- a posed R6 limb does
				gap.note(if slides then 0 else Sight.gap(seen), ring.world.now)
				assert(seen.HumanoidRootPart.Position.Y > 0, "the root is under the floor")
				last = seen.Head.Position
			end
			Sight.during(ring.world, 0.32, look)
			expect.near(
				seen.HumanoidRootPart.Position.Y,
				13,
				0.3,
				"the height that the attacker sees"
			)
			Sight.during(ring.world, 1.9, look)
			stride.atMost(1.4, "studs that the head moved in a frame") -- it lands at 1.1
			gap.atMost(0.5, "studs by which a joint opened")
		end, { physicsDelay = delay })
	end
end

cases["a poise break's knockdown waits for the hit-stop, and keeps its throw"] = function()
	forEach({ 4 }, function(ring)
		local start = ring.root.Position
		expect.equal(
			ring:hit({ PoiseDamage = 200, Push = 2, Lift = 40, HitStopSeconds = 0.3 }),
			"Broke"
		)
		ring:await("Limp", ring.owner)
		ring.world:step(0.25)
		expect.near(ring.root.Position, start, 0.3, "in the hit-stop")
		ring.world:step(0.15)
		expect.near(Game.velocity(ring.body), Vector3.new(0, 40 - 196.2 * 0.11, 28), 7, "after it")
	end)
end

cases["moves work under server authority"] = function()
	local ring = Ring.new({ authority = "Server", ping = 0.15 })
	ring.Teeter.Configure({ Authority = "Server" })
	ring.owner, ring.body, ring.root = ring.world.server, ring.victim, ring.victim.HumanoidRootPart
	local start = ring:land(SLIDE, "Stunned")
	ring.world:step(1.1)
	expect.near(ring.root.Position - start, AWAY * 12, 0.3, "the slide")
	local top, travel = ring:fly(FLIGHT)
	expect.near(top, 10, 0.5, "the top")
	expect.near(travel, AWAY * 12, 0.6, "the landing")
	ring:await("Idle")
end

return cases
