-- Floors, walls, ceilings, water, seats and size.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3
local IDLE, STAGGERING, RAGDOLL, RECOVERING = 0, 1, 2, 3

local cases = {}

local function height(character)
	return character.HumanoidRootPart.Position.Y
end

cases["a 20-stud drop is one impact, and rest and self-contact are silent"] = function()
	local world, Teeter = Game.new()
	local impacts = Game.collect(Teeter.Impacted)
	local npc = world:spawn({ position = Vector3.new(0, 20, 0) })
	local trigger = world:block(CFrame.new(0, 12, 0), Vector3.one, { CanCollide = false })
	Teeter.Ragdoll(npc)
	world:step(0.3)
	world:touch(npc.LeftHand, npc.Head)
	world:touch(npc.LeftHand, trigger)
	world:stepUntil(function()
		return npc.HumanoidRootPart.AssemblyLinearVelocity.Y > -1
	end, 2)
	for _, part in { npc.LeftFoot, npc.RightFoot, npc.Head } do
		world:touch(part, world.floor)
		world:step()
	end
	world:step(1)
	world:touch(npc.UpperTorso, world.floor)
	world:step(0.1)
	expect.equal({ #impacts, impacts[1][1], impacts[1][2] }, { 1, npc, npc.LeftFoot })
	expect.near(impacts[1][3], math.sqrt(2 * 196.2 * 21), 8)
end

cases["floor probes use the character's group, and skip triggers and bodies"] = function()
	local world, Teeter = Game.new()
	local PhysicsService = world.server.game:GetService("PhysicsService")
	PhysicsService:RegisterCollisionGroup("Ghosts")
	PhysicsService:RegisterCollisionGroup("Veils")
	PhysicsService:CollisionGroupSetCollidable("Ghosts", "Veils", false)
	local function standsOn(build)
		local npc = world:spawn({ position = Vector3.new(0, 50, 0) })
		npc.HumanoidRootPart.CollisionGroup = "Ghosts"
		local underfoot = build(CFrame.new(0, 49.5, 0), Vector3.new(20, 1, 20))
		Teeter.Begin(npc)
		local standing = Teeter.GetState(npc) == STAGGERING
		npc:Destroy()
		underfoot:Destroy()
		return standing
	end
	local function block(properties)
		return function(cframe, size)
			return world:block(cframe, size, properties)
		end
	end
	assert(standsOn(block({})))
	assert(not standsOn(block({ CanCollide = false })))
	assert(not standsOn(block({ CollisionGroup = "Veils" })))
	assert(not standsOn(function()
		return world:spawn({ position = Vector3.new(0, 45, 0) })
	end))
end

cases["with no slam or teeter, a wall in the way saves a stumble and a ledge ends one"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { latency = 0.05 })
	for _, peer in Game.peers(world) do
		peer.Teeter.RegisterPreset("Plain", "Heavy", { WallSlam = 0 })
	end
	local function outcome(character)
		Teeter.Begin(character, Vector3.xAxis, { Preset = "Plain", Seed = 2 })
		world:stepUntil(function()
			return Teeter.GetState(character) ~= STAGGERING
		end, 8)
		return Teeter.GetState(character)
	end
	expect.equal(outcome(world:spawn({ position = Vector3.new(0, 0, 300) })), RAGDOLL)
	world:block(CFrame.new(4, 5, 0), Vector3.new(1, 10, 60))
	expect.equal(outcome(client.character), RECOVERING)

	world:block(CFrame.new(0, 99.5, 0), Vector3.new(6, 1, 6))
	local npc = world:spawn({ position = Vector3.new(0, 100, 0) })
	Teeter.Begin(npc, Vector3.xAxis, { Seed = 4, Preset = { EdgeCare = 0 } })
	assert(Game.await(world, npc, RAGDOLL, 2) < 1)
end

cases["a get-up waits for the end of a long fall, but not for ever"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn({ position = Vector3.new(0, 400, 0) })
	Teeter.Ragdoll(npc, { Duration = 0.5 })
	assert(Game.await(world, npc, RECOVERING) > 2 and height(npc) < 1.5)

	local doomed = world:spawn({ position = Vector3.new(0, 9000, 0) })
	Teeter.Ragdoll(doomed, { Duration = 0.5 })
	expect.near(Game.await(world, doomed, RECOVERING), 5.5, 0.1)
	expect.equal(Game.count(doomed, "AlignPosition"), 0)
	Game.await(world, doomed, IDLE, 2)
end

cases["a get-up waits for room under a low ceiling, and is never pulled into it"] = function()
	for _, clears in { true, false } do
		local world, Teeter = Game.new()
		local npc = world:spawn()
		Teeter.Ragdoll(npc, { Duration = 1.5 })
		world:step(1)
		local ceiling = world:block(CFrame.new(0, 3, 0), Vector3.new(30, 1, 30))
		world:step(2)
		expect.equal(Teeter.GetState(npc), RAGDOLL)
		if clears then
			ceiling:Destroy()
		end
		expect.near(Game.await(world, npc, RECOVERING), if clears then 0 else 3.5, 0.1)
		expect.equal(Game.count(npc, "AlignPosition"), if clears then 1 else 0)
	end
end

cases["on a slope, each foot finds its own floor, and the get-up ends upright"] = function()
	local world, Teeter = Game.new()
	world:block(CFrame.new(0, 50, 0) * CFrame.Angles(0, 0, 0.3), Vector3.new(100, 0.01, 100))
	local npc = world:spawn({ position = Vector3.new(0, 50, 0) })
	world:step(0.3)
	local function clearance(point)
		return point.Y - 50 - math.tan(0.3) * point.X
	end
	local landings = 0
	Teeter.Stepped:Connect(function(_, foot)
		world.server.game:GetService("RunService").Heartbeat:Wait()
		-- A foot may land on its heel or its toes.
		local heel, toes =
			foot.CFrame * Vector3.new(0, -0.15, 0.5), foot.CFrame * Vector3.new(0, -0.15, -0.5)
		expect.near(math.min(clearance(heel), clearance(toes)), 0, 0.15)
		landings += 1
	end)
	Teeter.Begin(npc, nil, { Preset = "Light", Seed = 4 })
	Game.await(world, npc, RECOVERING)
	assert(landings >= 3)
	Teeter.Ragdoll(npc, { Duration = 1 })
	Game.await(world, npc, IDLE)
	world:step(0.1)
	expect.near(clearance(npc.HumanoidRootPart.Position), 3, 0.25)
	expect.near(npc.HumanoidRootPart.CFrame.UpVector, Vector3.yAxis, 0.02)
end

cases["a stumble and a get-up ride a moving platform"] = function()
	local function travel(speed)
		local world, Teeter = Game.new()
		local carry = { AssemblyLinearVelocity = Vector3.new(speed, 0, 0) }
		world:block(CFrame.new(0, 9.5, 0), Vector3.new(400, 1, 400), carry)
		local npc = world:spawn({ position = Vector3.new(0, 10, 0) })
		world:step(0.5)
		local from, began = npc:GetPivot().Position, world.now
		Teeter.Begin(npc, nil, { Intensity = 3, Seed = 4 })
		Game.await(world, npc, IDLE)
		local seconds = world.now - began
		return npc:GetPivot().Position - from - carry.AssemblyLinearVelocity * seconds, seconds
	end
	local still, stillSeconds = travel(0)
	local carried, seconds = travel(10)
	expect.near(carried, still, 0.6)
	expect.near(seconds, stillSeconds, 0.05)
end

cases["in water there is no get-up, and the Humanoid swims again"] = function()
	local world, Teeter = Game.new()
	world:water(CFrame.new(0, 10, 0), Vector3.new(100, 20, 100))
	local npc = world:spawn({ position = Vector3.new(0, 12, 0) })
	Teeter.Ragdoll(npc, { Duration = 1 })
	expect.near(Game.await(world, npc, RECOVERING), 1, 0.05)
	expect.equal(Game.count(npc, "AlignPosition"), 0)
	Game.await(world, npc, IDLE)
	expect.equal(npc.Humanoid:GetState(), Enum.HumanoidStateType.Swimming)
end

cases["a hit in a seat follows the policy, and the vehicle is left alone"] = function()
	for policy, expected in
		{
			Flinch = { "Broke", IDLE, true },
			Eject = { "Broke", RAGDOLL, false },
			Ignore = { "Nothing", IDLE, true },
		}
	do
		local world, Teeter = Game.new()
		local client, npc = Game.join(world), world:spawn()
		local seat = world.server.Instance.new("VehicleSeat")
		seat.CFrame, seat.Parent = CFrame.new(10, 0.6, 0), world.server.workspace
		world:seat(npc, seat)
		seat:SetNetworkOwner(client.player)
		world:step(0.5)
		if policy ~= "Flinch" then
			Teeter.Configure({ SeatPolicy = policy })
		end
		local place = seat.Position
		local result = Teeter.Hit(npc, { Impact = "Explosion", Direction = Vector3.xAxis })
		world:step(0.1)
		expect.equal({ result.Outcome, Teeter.GetState(npc), npc.Humanoid.Sit }, expected, policy)
		expect.equal(
			Game.joint(npc, "Waist").Transform ~= CFrame.identity,
			policy ~= "Ignore",
			policy
		)
		expect.equal(Teeter.Begin(npc), false)
		world:step(1)
		expect.equal(seat:GetNetworkOwner(), client.player, policy)
		expect.near(seat.Position.X, place.X, 0.01, policy)
	end
end

cases["half and triple size behave the same to scale, in any gravity"] = function()
	local function play(scale, gravity)
		local world, Teeter = Game.new()
		world.server.workspace.Gravity = gravity
		local npc = world:spawn({ scale = scale })
		Teeter.Begin(npc, Vector3.xAxis, { Preset = "Heavy", Seed = 2 })
		local distance = nil
		Teeter.Fell:Connect(function() -- before the first step of the fall
			distance = npc:GetPivot().X
		end)
		local seconds = Game.await(world, npc, RAGDOLL)
		local weight = npc.Head.Mass * gravity
		local torque = Game.joint(npc, "NeckBallSocket").MaxFrictionTorque
		Game.await(world, npc, IDLE)
		return { seconds, distance / scale, torque / (weight * scale), height(npc) / scale }
	end
	local usual = play(1, 196.2)
	for _, case in { { 0.5, 196.2 }, { 3, 196.2 }, { 1, 35 }, { 3, 400 } } do
		for place, figure in play(case[1], case[2]) do
			expect.near(
				figure / usual[place],
				1,
				0.01,
				`figure {place} at {table.concat(case, ", ")}`
			)
		end
	end
end

cases["the verdict does not depend on the terrain or the frame rate"] = function()
	local function play(slope, fps)
		local world, Teeter = Game.new({ fps = fps })
		world:block(CFrame.new(0, 50, 0) * CFrame.Angles(0, 0, slope), Vector3.new(300, 0.01, 300))
		local Characters, ends = Game.internal(world.server, "Runtime/Characters"), {}
		for seed = 1, 8 do
			local npc = world:spawn({ position = Vector3.new(0, 50, 0) })
			world:step(0.3)
			Teeter.Begin(npc, Vector3.xAxis, { Preset = "Heavy", Seed = seed })
			world:stepUntil(function()
				return Teeter.GetState(npc) ~= STAGGERING
			end, 10)
			local stumble = Characters.byModel[npc].Character.Replay.Final.Stumble
			ends[seed] = `{stumble.Verdict}@{stumble.Tick}`
			npc:Destroy()
		end
		return table.concat(ends, " ")
	end
	local flat = play(0, 60)
	expect.equal({ play(0.4, 60), play(-0.4, 60), play(0, 20) }, { flat, flat, flat })
end

return cases
