-- Carousels and platforms, whether physics moves them or a script sets their CFrames.

local Game = require("../Game")
local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local TOP = 4

local cases = {}

-- `how` is "velocity", "CFrame", or "ridden": by CFrame, with a script that takes riders along.
-- Returns the subject, and a function that gives a point's place on the deck.
local function board(number, how, pace)
	local subject = Subject.new(number)
	local world, dice = subject.world, subject.dice
	local spin = pace * dice:NextNumber(0.5, 0.9) * (if dice:NextNumber() < 0.5 then 1 else -1)
	local start = CFrame.new(0, TOP - 0.5, 0)
	local deck = world:block(start, Vector3.new(80, 1, 80))
	local character = subject:spawn(subject:anyWay() * dice:NextNumber(8, 14) + Vector3.yAxis * TOP)
	local began = world.now
	local function frame()
		return CFrame.Angles(0, spin * (world.now - began), 0) * start
	end
	if how == "velocity" then
		for _, peer in Game.peers(world) do
			peer:find(deck).AssemblyAngularVelocity = Vector3.yAxis * spin
		end
	else
		world.server.game:GetService("RunService").Heartbeat:Connect(function(seconds)
			deck.CFrame = frame()
			if how == "ridden" then
				local own = world:owner(character):find(character)
				own:PivotTo(CFrame.Angles(0, spin * seconds, 0) * own:GetPivot())
			end
		end)
	end
	world:step(0.3)
	return subject, function(point)
		return frame():PointToObjectSpace(point)
	end
end

local function secondsDown(number, how, pace)
	local subject = board(number, how, pace)
	subject.Teeter.Ragdoll(subject.character, { Duration = 1 })
	return Game.await(subject.world, subject.character, Game.RECOVERING), subject
end

cases["a 1 s ragdoll on a carousel lasts as long as on still ground"] = function()
	Sight.trials(18, 2, function(number)
		local still = secondsDown(number, "velocity", 0)
		local seconds, subject =
			secondsDown(number, if number % 4 < 2 then "velocity" else "CFrame", 1)
		assert(seconds < still + 0.35, `{seconds} s, against {still} s`)
		Game.await(subject.world, subject.character, Game.IDLE)
		subject:expectStates({ Game.RAGDOLL, Game.RECOVERING, Game.IDLE })
	end)
end

cases["a stumble goes as far over a carousel as over still ground, whatever turns it"] = function()
	local function travel(number, how, pace)
		local subject, onDeck = board(number, how, pace)
		subject.Teeter.Begin(subject.character, subject.way, { Preset = "Light", Seed = 1 })
		subject.world:step(0.4)
		local from = onDeck(subject:root().Position)
		subject.world:step(0.4)
		return (onDeck(subject:root().Position) - from).Magnitude
	end
	Sight.trials(6, 1, function(number)
		local still = travel(number, "velocity", 0)
		for _, how in { "velocity", "CFrame", "ridden" } do
			expect.near(travel(number, how, 1), still, 0.6, how)
		end
	end)
end

cases["one who gets up on a carousel turns with it"] = function()
	Sight.trials(6, 1, function(number)
		local function stride(pace)
			local subject, onDeck = board(number, "velocity", pace)
			subject.Teeter.Ragdoll(subject.character, { Duration = 1 })
			Game.await(subject.world, subject.character, Game.RECOVERING)
			local function across()
				local root = subject:root().CFrame
				local line = onDeck(root * Vector3.xAxis) - onDeck(root.Position)
				return math.atan2(line.Z, line.X)
			end
			subject.world:step(0.7)
			local before = across()
			subject.world:step(0.5)
			return (across() - before + math.pi) % (2 * math.pi) - math.pi
		end
		local still, turning = math.abs(stride(0)), math.abs(stride(1.5))
		assert(turning < still + 0.07, `it twists by {turning} rad, against {still}`)
	end)
end

cases["a floor that is teleported flings nobody"] = function()
	local world, Teeter = Game.new()
	local deck = world:block(CFrame.new(0, TOP - 0.5, 0), Vector3.new(400, 1, 400))
	local npc = world:spawn({ position = Vector3.yAxis * TOP })
	Teeter.Begin(npc, Vector3.xAxis, { Preset = "Light", Seed = 1 })
	world:step(0.2)
	deck.CFrame += Vector3.zAxis * 100
	Game.await(world, npc, Game.IDLE)
	assert(math.abs(npc:GetPivot().Z) < 3, `it went {npc:GetPivot().Z} studs`)
end

return cases
