-- Poses under Workspace.UseFixedSimulation, where Animators step after PreSimulation.

local Body = require("../Body")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local NOD = CFrame.Angles(0.4, 0, 0)

local cases = {}

local function createAnimatedNpc(options, animation)
	local world, Teeter = Game.new(options)
	local client, npc = Game.join(world), world:spawn({ position = Vector3.xAxis * 12 })
	Teeter.KeepOnServer(npc, true)
	world:animate(npc, animation or { Neck = NOD })
	world:step(0.5)
	return world, Teeter, npc, client
end

local function getNeckTransform(character)
	return Body.joint(character, "Neck").Transform
end

local function computeAngle(first, second)
	local _, angle = first:ToObjectSpace(second):ToAxisAngle()
	return math.abs(angle)
end

local function hitHead(Teeter, npc, impact)
	Teeter.Hit(
		npc,
		{ Impact = impact, Direction = Vector3.zAxis, Part = npc.Head, PoiseDamage = 0 }
	)
end

-- Returns the largest angle between the neck and its animation in a flinch, on the server and a client.
local function measureFlinch(options)
	local world, Teeter, npc, client = createAnimatedNpc(options)
	local copies, peaks = { npc, client:find(npc) }, { 0, 0 }
	hitHead(Teeter, npc, "Melee")
	for _ = 1, world.server.fps do
		world:step()
		for index, copy in copies do
			peaks[index] = math.max(peaks[index], computeAngle(getNeckTransform(copy), NOD))
		end
	end
	world:step(4)
	for _, copy in copies do
		expect.near(computeAngle(getNeckTransform(copy), NOD), 0, 1e-3)
	end
	return peaks
end

cases["a flinch over a playing track is as large as without fixed simulation"] = function()
	for _, rig in { "R15", "Motor6D", "R6" } do
		for _, fps in { 30, 60, 144 } do
			local expected = measureFlinch({ rig = rig, fps = fps })
			local actual = measureFlinch({ rig = rig, fps = fps, fixedSimulation = true })
			assert(expected[1] > 0.1, `the flinch is only {expected[1]} rad`)
			expect.near(actual[1], expected[1], 0.1 * expected[1])
			expect.near(actual[2], expected[2], 0.1 * expected[2])
		end
	end
end

cases["a hit-stop freezes a playing track under fixed simulation"] = function()
	local world, Teeter, npc = createAnimatedNpc({ fixedSimulation = true }, function(seconds)
		return { LeftAnkle = CFrame.Angles(0, seconds, 0) }
	end)
	local ankle = Body.joint(npc, "LeftAnkle")
	Teeter.RegisterImpact("Freezing", "Melee", { HitStopSeconds = 0.3 })
	hitHead(Teeter, npc, "Freezing")
	world:step(0.05)
	local frozen = ankle.Transform
	world:step(0.2)
	expect.near(computeAngle(ankle.Transform, frozen), 0, 0.02)
	world:step(0.5)
	assert(computeAngle(ankle.Transform, frozen) > 0.5, "the track did not resume")
end

cases["a game's BindToSimulation offset is applied on top of a stumble"] = function()
	local world, Teeter, npc = createAnimatedNpc({ fixedSimulation = true })
	local neck, marker = Body.joint(npc, "Neck"), Vector3.yAxis
	world.server.game:GetService("RunService"):BindToSimulation(function()
		neck.Transform += marker
	end)
	Teeter.Begin(npc, Vector3.zAxis, { Intensity = 0.6, Seed = 1 })
	world:step(0.4)
	expect.near((neck.Transform.Position - marker).Magnitude, 0, 1e-3)
	assert(computeAngle(neck.Transform, NOD) > 0.05, "the stumble's pose is missing")
end

return cases
