-- WalkScale scales walking, and nothing else.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local Enum, Vector3 = World.Enum, World.Vector3

local cases = {}

local function stun(Teeter, character, walkScale)
	local impact = { Reaction = "Flinch", StunSeconds = 3, WalkScale = walkScale }
	Teeter.Hit(character, { Impact = impact })
end

local function addMover(world, root, speed, maxAxesForce)
	local attachment = world.server.Instance.new("Attachment")
	attachment.Parent = root
	local mover = world.server.Instance.new("LinearVelocity")
	mover.Attachment0, mover.VectorVelocity = attachment, Vector3.zAxis * speed
	mover.ForceLimitMode, mover.MaxAxesForce = Enum.ForceLimitMode.PerAxis, maxAxesForce
	mover.Parent = root
	return mover
end

local function measureTravel(world, root, duration)
	local origin = root.Position
	world:step(duration)
	return root.Position - origin
end

cases["a slowed walk does not cancel the game's mover, whether or not the player walks"] = function()
	for _, isWalking in { false, true } do
		for _, speed in { 10, 20 } do
			local world, Teeter = Game.new({ rig = "R6", physics = true })
			local client = Game.join(world, { latency = 0.075 })
			local root = client.character.HumanoidRootPart
			world:step(0.3)
			client:walk(if isWalking then Vector3.xAxis else nil)
			stun(Teeter, client.character, 0.25)
			local mover = addMover(world, root, speed, Vector3.new(4e4, 0, 4e4))
			world:step(0.3)
			mover:Destroy()
			world:step(0.3)
			expect.near(client:find(root).Position.Z, 0.3 * speed, 0.5, `at {speed} studs/s`)
			local travel = measureTravel(world, client:find(root), 0.5)
			expect.near(travel.X, if isWalking then 2 else 0, 0.2, "the walk after the mover")
		end
	end
end

cases["a mover that is disabled or has no horizontal force leaves the walk slowed"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	addMover(world, npc.HumanoidRootPart, 20, Vector3.one * 4e4).Enabled = false
	addMover(world, npc.HumanoidRootPart, 20, Vector3.yAxis * 4e4)
	npc.Humanoid:Move(Vector3.xAxis)
	stun(Teeter, npc, 0.5)
	world:step(0.3)
	expect.near(measureTravel(world, npc.HumanoidRootPart, 1).X, 8, 0.2)
end

cases["an impulse carries a slowed walker as far as one who is not slowed"] = function()
	local function measureKnockback(walkScale)
		local world, Teeter = Game.new()
		local npc = world:spawn()
		npc.Humanoid:Move(Vector3.xAxis)
		stun(Teeter, npc, walkScale)
		world:step(0.3)
		npc.HumanoidRootPart.AssemblyLinearVelocity = Vector3.zAxis * 100
		return measureTravel(world, npc.HumanoidRootPart, 0.5).Z
	end
	local expected = measureKnockback(1)
	assert(expected > 4)
	expect.near(measureKnockback(0.5), expected, 0.3)
end

cases["a stunned NPC under MoveTo walks at WalkScale and stops at its target"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	npc.Humanoid:MoveTo(Vector3.new(0, 3, 22))
	world:step(0.5)
	stun(Teeter, npc, 0.5)
	world:step(0.3)
	expect.near(measureTravel(world, npc.HumanoidRootPart, 1).Z, 8, 0.2, "studs walked in 1 s")
	world:step(1.5)
	expect.near(npc:GetPivot().Z, 22, 1.1, "the final position")
end

return cases
