-- A peer that does not own a body detects the owner's motion at any distance from the origin.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local FAR_POSITION = Vector3.new(5000, 0, 5000)
local OWNER_MOTION = Vector3.new(0.05, 0, 0) -- studs in one frame

local cases = {}

local function spawnFarRig()
	local world = Game.new({ physics = true, rig = "R15" })
	local npc = world:spawn({ position = FAR_POSITION })
	return world.server, npc, Game.internal(world.server, "Rig").find(npc)
end

cases["CFrames.isNear allows float32 rounding and no motion, at any distance"] = function()
	local world, random = Game.new(), World.random(1)
	local isNear = Game.internal(world.server, "Rig/CFrames").isNear
	local function sampleRotation(angle)
		return CFrame.fromAxisAngle(random:NextUnitVector(), angle)
	end
	for _ = 1, 200 do
		local position = random:NextUnitVector() * 10 ^ random:NextNumber(0, 4.3)
		local cframe = sampleRotation(random:NextNumber(0, 3)) + position
		local offset = sampleRotation(1) + random:NextUnitVector() * 3
		expect.equal(
			isNear(cframe * offset * offset:Inverse(), cframe),
			true,
			`rounding at {position}`
		)
		expect.equal(
			isNear(cframe + random:NextUnitVector() * 0.01, cframe),
			false,
			`motion at {position}`
		)
		expect.equal(
			isNear(cframe * sampleRotation(0.002), cframe),
			false,
			`rotation at {position}`
		)
	end
end

cases["a move's drawn root is not restored over the owner's newer position"] = function()
	local server, npc, rig = spawnFarRig()
	local root = npc.HumanoidRootPart
	local drawnCFrame = root.CFrame
	local playing =
		{ Rig = rig, Placed = { Late = drawnCFrame - Vector3.xAxis, Drawn = drawnCFrame } }
	root.CFrame += OWNER_MOTION
	Game.internal(server, "Playback/Moves").liftRoot(playing)
	expect.near(root.Position, drawnCFrame.Position + OWNER_MOTION, 1e-3)
end

cases["a held body's drawn offset is not undone over the owner's newer position"] = function()
	local server, npc, rig = spawnFarRig()
	local root = npc.HumanoidRootPart
	local drawnCFrame = root.CFrame
	local gripped = {
		Rig = rig,
		Ghost = Game.internal(server, "Rig/UndoLog").new(),
		Drawn = { From = { [root] = drawnCFrame - Vector3.xAxis }, By = Vector3.xAxis },
	}
	root.CFrame += OWNER_MOTION
	Game.internal(server, "Rig/Grip").undraw(gripped)
	expect.near(root.Position, drawnCFrame.Position + OWNER_MOTION, 1e-3)
end

cases["a limp limb starts to blend to physics when its owner moves it"] = function()
	local server, npc, rig = spawnFarRig()
	local LatePhysics = Game.internal(server, "Rig/LatePhysics")
	npc.LeftHand.LeftWrist.IsKinematic = false
	local fall = LatePhysics.newFall(rig, true)
	LatePhysics.placeLimbs(fall, rig, 1 / 60)
	expect.equal(fall.Blend, 0)
	npc.LeftHand.CFrame += OWNER_MOTION
	LatePhysics.placeLimbs(fall, rig, 1 / 60)
	assert(fall.Blend > 0, "the limb's motion was not detected")
end

return cases
