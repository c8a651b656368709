-- A corpse at rest obeys the world, and the number of corpses is limited.

local Body = require("../Body")
local Game = require("../Game")
local Meddle = require("../Meddle")
local Sight = require("../Sight")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3
local FREEZE_SECONDS = 2.6

local cases = {}

local function createWorld()
	local world, Teeter = Game.new({ physics = true })
	Teeter.Configure({ RagdollOnDeath = true, KnockOverSpeed = 15 })
	return world, Teeter
end

local function createCorpse(world, Teeter, floorHeight)
	local victim = world:spawn({ name = "Victim", position = Vector3.yAxis * floorHeight })
	world:step(0.3)
	victim.Humanoid:TakeDamage(100)
	Teeter.Hit(victim, { Impact = "Bullet", Direction = Vector3.zAxis, Part = victim.Head })
	world:step(FREEZE_SECONDS)
	expect.equal(Teeter.GetController(victim).Mode, "Frozen")
	return victim
end

cases["a corpse at rest does not stop a car"] = function()
	local world, Teeter = createWorld()
	createCorpse(world, Teeter, 0)
	local car =
		world:block(CFrame.new(-14, 1.3, 2.3), Vector3.new(12, 2.6, 6), { Anchored = false })
	car:SetNetworkOwner(nil)
	car.AssemblyLinearVelocity = Vector3.xAxis * 60
	world:step(0.4)
	local speed = car.AssemblyLinearVelocity.X
	assert(speed > 20, `car speed is {speed} studs/s after 0.4 s; expected more than 20`)
end

cases["a corpse at rest on a parked truck moves with the truck"] = function()
	local world, Teeter = createWorld()
	local truck = world:block(CFrame.new(0, 2, 0), Vector3.new(14, 4, 14), { Anchored = false })
	truck:SetNetworkOwner(nil)
	local corpse = createCorpse(world, Teeter, 4)
	Sight.during(world, 2, function()
		truck.AssemblyLinearVelocity = Vector3.xAxis * 10
	end)
	local corpseX, truckX = corpse.HumanoidRootPart.Position.X, truck.Position.X
	assert(
		corpseX > 10 and truckX > 10,
		`corpse X = {corpseX}, truck X = {truckX}; expected both above 10`
	)
end

cases["a corpse at rest falls when its floor is destroyed"] = function()
	local world, Teeter = createWorld()
	local platform = world:block(CFrame.new(0, 2, 0), Vector3.new(14, 4, 14))
	local corpse = createCorpse(world, Teeter, 4)
	platform:Destroy()
	world:step(3)
	local height = corpse.HumanoidRootPart.Position.Y
	assert(height < 2, `root height is {height} studs after 3 s; expected less than 2`)
end

cases["a player who is welded to a frozen corpse can walk"] = function()
	local world, Teeter = Game.new()
	local carrier = Game.join(world, { position = Vector3.new(6, 0, 0) })
	local npc = world:spawn()
	Teeter.Ragdoll(npc)
	world:step(0.2)
	npc.Humanoid.Health = 0
	world:step(4)
	for _, part in npc:GetChildren() do
		if part:IsA("BasePart") then
			part.Massless = true
		end
	end
	Meddle.weldTo(world, npc, carrier.character.HumanoidRootPart, CFrame.new(0, 1, -2))
	world:step(0.5)
	local originZ = carrier.character:GetPivot().Z
	carrier:walk(Vector3.zAxis)
	world:step(2)
	local distance = carrier.character:GetPivot().Z - originZ
	assert(distance > 10, `the carrier walked {distance} studs in 2 s`)
end

cases["50 corpses at rest on a moving floor do not exhaust MaxSimulated"] = function()
	local world, Teeter = Game.new({ fps = 20 })
	local properties = { AssemblyLinearVelocity = Vector3.new(3, 0, 0) }
	world:block(CFrame.new(0, 4, 0), Vector3.new(2000, 2, 200), properties)
	for index = 1, 50 do
		local corpse = world:spawn({ rig = "R6", position = Vector3.new(index * 8, 5, 0) })
		Teeter.Ragdoll(corpse)
		corpse.Humanoid.Health = 0
	end
	world:step(10)
	local npc = world:spawn({ position = Vector3.new(0, 0, 300) })
	Teeter.Ragdoll(npc)
	world:step(0.5)
	expect.equal(Body.isLoose(npc, "Waist"), true, "Waist of a living NPC is loose")
end

cases["a corpse that the world moves is Dead until it is at rest again"] = function()
	local world, Teeter = createWorld()
	local platform = world:block(CFrame.new(0, 20, 0), Vector3.new(14, 40, 14))
	local controller = Teeter.GetController(createCorpse(world, Teeter, 40))
	platform:Destroy()
	world:step(0.4)
	expect.equal(controller.Mode, "Dead")
	world:step(3)
	expect.equal(controller.Mode, "Frozen")
end

cases["LeaveCorpse keeps 50 copies by default, and none of the game's NPCs is destroyed"] = function()
	for maxCorpses, expectedCount in { [false] = 51, [math.huge] = 54, [52] = 52 } do
		local world, Teeter = Game.new({ rig = "R6", fps = 20 })
		Teeter.Configure({ RagdollOnDeath = true, MaxCorpses = maxCorpses or nil })
		local corpse, npc = world:spawn({ position = Vector3.zAxis * 20 }), world:spawn()
		world:step()
		corpse.Humanoid.Health = 0
		world:step()
		for _ = 1, 53 do
			Teeter.LeaveCorpse(npc)
		end
		world:step()
		expect.equal(#Teeter.GetCharacters(), expectedCount, `MaxCorpses = {maxCorpses}`)
		expect.equal(corpse.Parent == nil, maxCorpses == 52, "whether the NPC was destroyed")
	end
end

cases["a corpse that loses its rig, or leaves and returns, still counts toward MaxCorpses"] = function()
	local world, Teeter = Game.new({ rig = "R6" })
	Teeter.Configure({ MaxCorpses = 2 })
	local npc = world:spawn()
	local broken, returned = Teeter.LeaveCorpse(npc), Teeter.LeaveCorpse(npc)
	broken.HumanoidRootPart.RootJoint:Destroy()
	returned.Parent = nil
	world:step(0.1)
	returned.Parent = world.server.workspace
	world:step(0.1)
	for _ = 1, 2 do
		Teeter.LeaveCorpse(npc)
	end
	world:step()
	expect.equal({ broken.Parent == nil, returned.Parent == nil }, { true, true })
end

cases["destroying the oldest corpse destroys no other, with immediate signals"] = function()
	local world, Teeter = Game.new({ signals = "Immediate" })
	Teeter.Configure({ RagdollOnDeath = true, MaxCorpses = 1 })
	local first, second = world:spawn(), world:spawn({ position = Vector3.xAxis * 20 })
	first.Humanoid.Health = 0
	second.Humanoid.Health = 0
	world:step()
	expect.equal({ first.Parent == nil, second.Parent == nil }, { true, false })
end

return cases
