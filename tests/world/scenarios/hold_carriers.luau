-- A held body pushes nothing that moves its grip point, and collides with everything else.

local Game = require("../Game")
local Sight = require("../Sight")
local Subject = require("../Subject")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

local function addWeldedPart(world, base, offset, size, className)
	local part =
		world:block(base.CFrame * offset, size, { Anchored = false, ClassName = className })
	local weld = world.server.Instance.new("Weld")
	weld.Part0, weld.Part1, weld.C0, weld.Parent = base, part, offset, base
	return part
end

local function addAttachment(world, part, position)
	local attachment = world.server.Instance.new("Attachment")
	attachment.Position, attachment.Parent = position, part
	return attachment
end

-- The windshield is where a seated holder's grip point is.
local function createVehicle(world)
	local chassis = world:block(CFrame.new(0, 0.5, 0), Vector3.new(6, 1, 10), { Anchored = false })
	local seat = addWeldedPart(world, chassis, CFrame.new(0, 1, 0), Vector3.new(2, 1, 2), "Seat")
	local size = Vector3.new(6, 6, 0.5)
	return chassis, seat, addWeldedPart(world, chassis, CFrame.new(0, 3.5, -2.5), size, "Part")
end

local function checkStationary(world, chassis)
	local startPosition, speed = chassis.Position, Sight.worst()
	Sight.during(world, 2, function()
		speed.note(chassis.AssemblyLinearVelocity.Magnitude, world.now)
	end)
	speed.atMost(15, "the vehicle's speed in studs/s")
	expect.near(chassis.Position, startPosition, 2, "the vehicle's position")
end

local function isCollisionDisabled(peer, part)
	for _, instance in peer.workspace.Terrain:GetDescendants() do
		if instance:IsA("NoCollisionConstraint") and instance.Part1 == peer:find(part) then
			return true
		end
	end
	return false
end

cases["a held body does not move the vehicle in which its holder sits"] = function()
	Sight.trials(3, { 1, 2, 3 }, function(trialIndex)
		local subject = Subject.new(2 * trialIndex - 1)
		local world, Teeter = subject.world, subject.Teeter
		local holder = world:spawn({ position = Vector3.new(4.5, 0, 0) })
		local victim = subject:spawn(Vector3.new(4.5, 0, -3))
		local chassis, seat = createVehicle(world)
		local point = addAttachment(world, holder.HumanoidRootPart, Vector3.new(0, 2, -2.5))
		assert(Teeter.Hold(victim, { By = point }))
		world:step(1.2)
		world:seat(holder, seat)
		checkStationary(world, chassis)
	end)
end

cases["a held body does not move the vehicle that has its grip point"] = function()
	local world, Teeter = Game.new({ physics = true })
	local chassis = createVehicle(world)
	local victim = world:spawn({ position = Vector3.new(6, 0, -3) })
	world:step(0.3)
	assert(Teeter.Hold(victim, { By = addAttachment(world, chassis, Vector3.new(0, 4, -2.5)) }))
	checkStationary(world, chassis)
end

cases["a held body does not move the vehicle on which its holder stands"] = function()
	local world, Teeter = Game.new({ physics = true })
	local chassis = createVehicle(world)
	local holder = world:spawn({ position = Vector3.new(2, 1, 0) })
	local victim = world:spawn({ position = Vector3.new(7, 0, -3) })
	world:step(0.3)
	local point = addAttachment(world, holder.HumanoidRootPart, Vector3.new(0, 1, -2.5))
	assert(Teeter.Hold(victim, { By = point }))
	checkStationary(world, chassis)
end

cases["collisions are off only for the holder's mechanism, and only during the hold"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { position = Vector3.new(0, 0, 40) })
	local chassis, seat, windshield = createVehicle(world)
	local door = world:block(CFrame.new(-4, 2, 0), Vector3.one * 2, { Anchored = false })
	local hinge = world.server.Instance.new("BallSocketConstraint")
	hinge.Attachment0 = addAttachment(world, chassis, Vector3.new(-3, 1.5, 0))
	hinge.Attachment1, hinge.Parent = addAttachment(world, door, Vector3.xAxis), door
	local crate = world:block(CFrame.new(5, 1, -3), Vector3.one * 2, { Anchored = false })
	local holder, victim = world:spawn(), world:spawn({ position = Vector3.new(0, 0, -8) })
	local function expectDisabled(isDisabled, label)
		world:step(0.3)
		for _, peer in { world.server, client } do
			local actual = {}
			for index, part in { windshield, door, crate, world.floor } do
				actual[index] = isCollisionDisabled(peer, part)
			end
			expect.equal(
				actual,
				{ isDisabled, isDisabled, false, false },
				`{label}, on {peer.name}`
			)
		end
	end
	world:seat(holder, seat)
	local hold = Teeter.Hold(victim, { By = holder.Head })
	expectDisabled(true, "with the holder seated")
	seat.SeatWeld:Destroy()
	holder:PivotTo(CFrame.new(8, 3, 3))
	expectDisabled(false, "with the holder beside the vehicle")
	world:seat(holder, seat)
	expectDisabled(true, "with the holder seated again")
	hold:Release()
	expectDisabled(false, "after Release")
end

cases["a hold whose By is welded to the held body warns and does not propel it"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	local spear = addWeldedPart(world, npc.UpperTorso, CFrame.new(0, 0, -3), Vector3.one, "Part")
	spear.Massless, spear.CanCollide = true, false
	world:step(0.3)
	Teeter.Hold(npc, { By = spear })
	world:step(3)
	expect.near(npc:GetPivot().Position, Vector3.zero, 4, "position after 3 s")
	assert(string.find(world.server.warnings[1], "joined to its own body", 1, true))
end

return cases
