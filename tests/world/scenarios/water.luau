-- Swimmers.

local Game = require("../Game")
local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

local function swimmer(number, depth)
	local subject = Subject.new(number)
	subject.world:water(CFrame.new(0, 200, 0), Vector3.new(100, 400, 100))
	subject.scale = subject.dice:NextNumber(0.7, 2)
	subject:spawn(Vector3.yAxis * (400 - (depth or 12)), subject.scale)
	expect.equal(subject.character.Humanoid:GetState().Name, "Swimming")
	return subject
end

cases["a shoved swimmer flinches and drifts, and goes on swimming"] = function()
	Sight.trials(12, 3, function(number)
		local subject = swimmer(number, if number % 3 == 0 then 150 else nil)
		local world, character, Teeter = subject.world, subject.character, subject.Teeter
		local from, seen = subject:root().Position, subject.onlooker:find(character)
		subject.onlooker.Teeter.Configure({ PoseDistance = math.huge })
		if number % 4 < 2 then
			assert(Teeter.Begin(character, subject.way))
		else
			Teeter.Hit(character, { PoiseDamage = 120, Direction = subject.way })
		end
		local bent, joint = 0, Game.joint(seen, "Waist")
		Sight.during(world, 0.5, function()
			bent = math.max(bent, math.abs(select(2, joint.Transform:ToAxisAngle())))
			expect.equal(Sight.loose(subject:own()), {})
		end)
		assert(bent > 0.02, `the onlooker saw it bend by {bent} rad`)
		assert(not subject.onlooker.Teeter.CanAct(seen))
		world:step(1)
		-- From 60% of a lurch of 14 studs/s, slowing evenly for 0.8 s.
		local drift = subject.way * subject.scale * 0.5 * 0.6 * 14 * 0.8
		expect.near(subject:root().Position - from, drift, 0.25 * drift.Magnitude)
		expect.equal(subject:own().Humanoid:GetState().Name, "Swimming")
		assert(Teeter.CanAct(character))
		subject:expectStates({})
	end)
end

cases["only a knockdown makes a swimmer limp"] = function()
	Sight.trials(6, 1, function(number)
		local subject = swimmer(number)
		local character, Teeter = subject.character, subject.Teeter
		Teeter.Hit(character, { PoiseDamage = 120, Direction = Vector3.yAxis })
		for _ = 1, 5 do
			Teeter.Begin(character, subject.way, { Intensity = 3 })
			subject.world:step(0.1)
		end
		subject:expectStates({})
		Teeter.Reset(character)
		Teeter.Hit(character, { PoiseDamage = 200, Direction = subject.way })
		Game.await(subject.world, character, Game.IDLE)
		subject:expectStates({ Game.RAGDOLL, Game.RECOVERING, Game.IDLE })
	end)
end

cases["a client that claims to swim on dry land still stumbles"] = function()
	local world, Teeter = Game.new()
	local character = Game.join(world).character
	world:force(character, "Swimming")
	world:step(0.2)
	expect.equal(character.Humanoid:GetState().Name, "Swimming")
	Teeter.Begin(character)
	expect.equal(Teeter.GetState(character), Game.STAGGERING)
end

return cases
