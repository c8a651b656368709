-- FallSpeed.

local Body = require("../Body")
local Game = require("../Game")
local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local GRAVITY = 196.2

local cases = {}

local function onTower(number, height, fallSpeed, options)
	local subject = Subject.new(number, options)
	subject.tower = subject.world:block(CFrame.new(0, height - 0.5, 0), Vector3.new(8, 1, 8))
	subject.Teeter.Configure({ FallSpeed = fallSpeed })
	subject:spawn(Vector3.yAxis * height, subject.dice:NextNumber(0.8, 1.5))
	return subject
end

cases["one who walks off a tower goes limp, flails, lands and gets up"] = function()
	Sight.trials(12, 2, function(number)
		local subject = onTower(number, 200 + 5 * number, 70)
		local world, character = subject.world, subject.character
		subject.onlooker.Teeter.Configure({ DetailDistance = math.huge, PoseDistance = math.huge })
		subject:walk(subject.way)
		Game.await(world, character, Game.RAGDOLL)
		subject:walk(nil)
		local speed = -character.HumanoidRootPart.AssemblyLinearVelocity.Y
		assert(speed > 70 and speed < 95, `it went limp at {speed} studs/s`)

		world:step(0.35) -- for the Animator's own pose to have gone
		local seen, last, waved = subject.onlooker:find(character), nil, 0
		world:stepUntil(function()
			local part = Body.part(seen, "RightHand")
			local tip = part.CFrame * (Vector3.yAxis * -part.Size.Y / 2)
			local hand = Body.part(seen, "UpperTorso").CFrame:PointToObjectSpace(tip)
			waved, last = waved + (hand - (last or hand)).Magnitude, hand
			return subject:root().Position.Y < 12
		end)
		assert(waved > 2, `the onlooker saw a hand move {waved} studs`)
		world:step(0.6)
		assert(#Sight.loose(subject:own()) >= 5, "it landed in one piece")
		local lying = Game.await(world, character, Game.RECOVERING)
		expect.near(lying + 0.6, 3, 0.6, "seconds down")
		subject:expectBackOnItsFeet()
		subject:expectStates({ Game.RAGDOLL, Game.RECOVERING, Game.IDLE })
	end)
end

cases["a drop that ends under FallSpeed is no long fall"] = function()
	Sight.trials(6, 2, function(number)
		local subject = onTower(number, 0.85 * 70 ^ 2 / (2 * GRAVITY), 70, { physics = false })
		subject:walk(subject.way)
		subject.world:step(1.5)
		assert(subject:root().Position.Y < 6, "it is still on the tower")
		subject:expectStates({})
	end)
end

cases["jumps and jump pads never count, however fast they come down"] = function()
	Sight.trials(12, 2, function(number)
		local subject = onTower(number, 1, 30)
		local world, fastest = subject.world, 0
		local function fly(seconds, each)
			Sight.during(world, seconds, function()
				fastest = math.max(fastest, -subject:root().AssemblyLinearVelocity.Y)
				each()
			end)
		end
		fly(1.5, function()
			subject:own().Humanoid.Jump = true
		end)
		fly(0.6, function() end)
		assert(fastest > 40, `it jumped at {fastest} studs/s`)
		local speed = subject.dice:NextNumber(80, 140)
		fly(if number % 3 == 1 then 0.3 else 1 / 60, function() -- some pads push for a while
			subject:root().AssemblyLinearVelocity = Vector3.yAxis * speed
		end)
		fly(2.2, function() end)
		assert(fastest > 70, `it came down at {fastest} studs/s`)
		subject:expectStates({})
	end)
end

cases["a lift never counts, whether it has a velocity or not, and nor does a jump in one"] = function()
	Sight.trials(12, 2, function(number)
		local subject = onTower(number, 400, 40)
		local world, lift, speed = subject.world, subject.tower, subject.dice:NextNumber(45, 90)
		local began, reports = world.now, number % 4 < 2
		lift.AssemblyLinearVelocity = -Vector3.yAxis * (if reports then speed else 0)
		Sight.during(world, 3, function()
			lift.CFrame -= Vector3.yAxis * speed / 60
			subject:own().Humanoid.Jump = world.now - began > 1.5
		end)
		assert(subject:root().Position.Y < 300, "it was left behind")
		subject:expectStates({})
	end)
end

cases["FallSpeed can be one character's, or spare one"] = function()
	for _, everyone in { false, true } do
		local world, Teeter = Game.new()
		local own = world:spawn({ position = Vector3.new(0, 90, 0) })
		local other = world:spawn({ position = Vector3.new(20, 90, 0) })
		Teeter.Configure({ FallSpeed = if everyone then 60 else 0 })
		Teeter.Configure({ FallSpeed = if everyone then 0 else 60 }, own)
		world:step(1)
		expect.equal(Teeter.GetState(if everyone then other else own), Game.RAGDOLL)
		expect.equal(Teeter.GetState(if everyone then own else other), Game.IDLE)
	end
end

cases["watching costs a few reads, and nothing at all once both settings are off"] = function()
	local world, Teeter = Game.new()
	local COUNT = 30
	for index = 1, COUNT do
		world:spawn({ position = Vector3.xAxis * 10 * index, rig = "R6" })
	end
	local function usesInAFrame()
		world:step(0.2)
		local tally = world.server:watch()
		world:step(1)
		tally.stop()
		return (tally.reads + tally.writes + tally.calls) / 60, tally
	end
	local off, before = usesInAFrame(), world.server:census()
	Teeter.Configure({ FallSpeed = 60, KnockOverSpeed = 20 })
	local on, tally = usesInAFrame()
	assert(on - off < 2 * COUNT, `{(on - off) / COUNT} uses of the engine a character a frame`)
	expect.equal({ tally.raycasts, tally.writes }, { 0, 0 })
	Teeter.Configure({ FallSpeed = 0, KnockOverSpeed = 0 })
	expect.equal(usesInAFrame(), off)
	expect.equal(world.server:census().connections, before.connections)
end

return cases
