-- No client gains control of a body that the game kept from it, and the game's last write stands.

local Check = require("../Check")
local Game = require("../Game")
local Meddle = require("../Meddle")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Enum, Vector3 = World.CFrame, World.Enum, World.Vector3

local cases = {}

cases["an NPC with SetNetworkOwner(nil) is not lent to a client"] = function()
	local world, Teeter = Game.new()
	local client = Game.join(world, { position = Vector3.new(10, 0, 0) })
	local npc = world:spawn()
	npc.HumanoidRootPart:SetNetworkOwner(nil)
	world:step(0.5)
	Teeter.Hit(npc, { PoiseDamage = 120 })
	world:step(0.3)
	local ownerName = world:owner(npc).name
	client:find(npc):PivotTo(CFrame.new(500, 3, 500))
	client:find(npc).Humanoid:ChangeState(Enum.HumanoidStateType.Dead)
	world:step(0.5)
	expect.equal({
		owner = ownerName,
		isMoved = npc:GetPivot().Position.Magnitude > 100,
		isDead = npc.Humanoid:GetState().Name == "Dead",
	}, { owner = "Server", isMoved = false, isDead = false })
end

cases["SetNetworkOwner(nil) in a Recovered listener is kept"] = function()
	local world, Teeter = Game.new({ autoOwnerRange = 100 })
	Game.join(world, { position = Vector3.new(10, 0, 0) })
	local npc = world:spawn()
	world:step(0.5)
	Teeter.Recovered:Connect(function()
		npc.HumanoidRootPart:SetNetworkOwner(nil)
	end)
	Teeter.Ragdoll(npc, { Duration = 1 })
	Game.await(world, npc, Game.IDLE)
	world:step(2)
	local isAutomatic = npc.HumanoidRootPart:GetNetworkOwnershipAuto()
	expect.equal({ world:owner(npc).name, isAutomatic }, { "Server", false })
end

cases["SetNetworkOwner(nil) during a move is kept"] = function()
	local world, Teeter = Game.new({ autoOwnerRange = 100 })
	Game.join(world, { position = Vector3.new(10, 0, 0) })
	local npc = world:spawn()
	world:step(0.5)
	Teeter.Hit(npc, { Impact = { Reaction = "Launch", Height = 10 } })
	world:step(0.2)
	npc.HumanoidRootPart:SetNetworkOwner(nil)
	Game.await(world, npc, Game.IDLE)
	world:step(2)
	local isAutomatic = npc.HumanoidRootPart:GetNetworkOwnershipAuto()
	expect.equal({ world:owner(npc).name, isAutomatic }, { "Server", false })
end

cases["ChangeState(Physics) 0.5 s after Recovered is kept"] = function()
	local world, Teeter = Game.new()
	Game.join(world, { position = Vector3.new(10, 0, 0) })
	local npc = world:spawn()
	Teeter.Ragdoll(npc, { Duration = 1 })
	Game.await(world, npc, Game.IDLE)
	world:step(0.5)
	npc.Humanoid:ChangeState(Enum.HumanoidStateType.Physics)
	world:step(1)
	expect.equal(npc.Humanoid:GetState().Name, "Physics")
end

cases["a stumble of a welded NPC does not lend its carrier to another player"] = function()
	local world, Teeter = Game.new()
	local carrier = Game.join(world)
	Game.join(world, { position = Vector3.new(0, 0, -7) })
	local npc = world:spawn({ scale = 1.3, position = Vector3.new(0, 0, -5) })
	Meddle.weldTo(world, npc, carrier.character.HumanoidRootPart, CFrame.new(0, 1, -5))
	world:step(0.5)
	expect.equal(world:owner(carrier.character).name, "Player1", "owner before Begin")
	Teeter.Begin(npc)
	world:step(0.3)
	expect.equal(world:owner(carrier.character).name, "Player1", "owner of Player1's character")
end

local function createLentNpc(options)
	local world, Teeter = Game.new(options)
	local client = Game.join(world, { latency = 0.05, position = Vector3.new(10, 0, 0) })
	local npc = world:spawn()
	world:step(0.5)
	return world, Teeter, npc, client
end

cases["SetNetworkOwner(nil) is kept at any time during a fall and a get-up"] = function()
	local world, Teeter, npc = createLentNpc({ autoOwnerRange = 100 })
	for _, delay in { 0, 0.1, 1, 1.6 } do
		Teeter.Ragdoll(npc, { Duration = 1, Velocity = Vector3.yAxis * 5 })
		world:step(delay)
		local restoreAutomatic = Meddle.own(world, npc)
		world:stepUntil(function()
			expect.equal(world:owner(npc).name, "Server", `set after {delay} s`)
			return not Teeter.IsStaggering(npc)
		end, 10)
		world:step(0.2)
		expect.equal(npc.HumanoidRootPart:GetNetworkOwnershipAuto(), false, `set after {delay} s`)
		restoreAutomatic()
	end
end

cases["an NPC or a player that the game gave to a player stays with that player"] = function()
	local world, Teeter, npc, nearClient = createLentNpc()
	local farClient = Game.join(world, { latency = 0.05, position = Vector3.new(60, 0, 0) })
	for _, character in { npc, nearClient.character } do
		Meddle.own(world, character, farClient)
		Teeter.Hit(character, { Impact = { Reaction = "Launch", Height = 6 } })
		world:stepUntil(function()
			expect.equal(world:owner(character).name, farClient.name, character.Name)
			return not Teeter.IsStaggering(character)
		end, 10)
		world:step(1)
		Check.walk(world, { character })
	end
end

cases["ChangeState(Physics) in a Recovered listener is kept, on an NPC and on a player"] = function()
	for _, signals in { "Deferred", "Immediate" } do
		local world, Teeter, npc, client = createLentNpc({ signals = signals })
		local own = client:find(client.character)
		for peer, character in { [world.server] = npc, [client] = own } do
			peer.Teeter.Recovered:Connect(function(recovered)
				if recovered == character then
					character.Humanoid:ChangeState(Enum.HumanoidStateType.Physics)
				end
			end)
		end
		Teeter.Ragdoll(npc, { Duration = 0 })
		Teeter.Ragdoll(client.character, { Duration = 0 })
		world:step(1)
		Teeter.Stop(npc)
		Teeter.Stop(client.character)
		world:step(2)
		expect.equal(
			{ npc.Humanoid:GetState().Name, own.Humanoid:GetState().Name },
			{ "Physics", "Physics" },
			signals
		)
	end
end

cases["a cart that an NPC is welded to is neither lent nor pushed"] = function()
	local world, Teeter, npc = createLentNpc()
	local cart = world:block(CFrame.new(0, 3, 3), Vector3.one, { Anchored = false })
	Meddle.weldTo(world, npc, cart, CFrame.new(0, 0, -3))
	world:step(0.5)
	local origin = cart.Position
	Teeter.Begin(npc, Vector3.xAxis, { Seed = 0 })
	world:step(0.5)
	expect.equal(cart:GetNetworkOwner(), nil, "the cart's owner")
	expect.near(cart.Position, origin, 0.1, "the cart's position")
end

cases["a Massless arrow that is welded from outside does not pin an NPC"] = function()
	local world, Teeter, npc = createLentNpc()
	local properties = { Anchored = false, CanCollide = false, Massless = true }
	Meddle.weldTo(
		world,
		npc,
		world:block(CFrame.new(0, 3, 1), Vector3.one, properties),
		CFrame.new(0, 0, -1)
	)
	Teeter.Begin(npc, Vector3.xAxis, { Seed = 0 })
	Game.await(world, npc, Game.IDLE)
	assert(npc:GetPivot().X > 4, `the NPC stumbled {npc:GetPivot().X} studs`)
end

cases["an NPC that a constraint links to a player is not lent to another player"] = function()
	local world, Teeter, npc = createLentNpc()
	local holder = Game.join(world, { position = Vector3.new(-14, 0, 0) })
	local Instance = world.server.Instance
	local socket = Instance.new("BallSocketConstraint")
	for property, character in { Attachment0 = npc, Attachment1 = holder.character } do
		local attachment = Instance.new("Attachment")
		attachment.CFrame = CFrame.new(-7 - character:GetPivot().X, 0, 0)
		attachment.Parent, socket[property] = character.HumanoidRootPart, attachment
	end
	socket.Parent = world.server.workspace
	world:step(0.2)
	local expectedOwner = world:owner(holder.character).name
	Teeter.Begin(npc)
	world:step(0.5)
	expect.equal(world:owner(holder.character).name, expectedOwner)
	expect.equal(npc.HumanoidRootPart:GetNetworkOwnershipAuto(), true)
end

cases["an NPC that leaves the game while it is lent is automatic again when it returns"] = function()
	local world, Teeter, npc, client = createLentNpc()
	Teeter.Ragdoll(npc)
	world:step(1)
	expect.equal(world:owner(npc).name, client.name)
	npc.Parent = nil
	world:step(0.5)
	npc.Parent = world.server.workspace
	world:step(1)
	expect.equal(npc.HumanoidRootPart:GetNetworkOwnershipAuto(), true)
	Check.walk(world, { npc })
end

cases["an NPC that has always been anchored gets one ChangeState after its reaction"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn():Clone()
	npc.HumanoidRootPart.Anchored, npc.Parent = true, world.server.workspace
	Teeter.Ragdoll(npc, { Duration = 0 })
	world:step(0.5)
	local tally = world.server:watch(npc)
	Teeter.Stop(npc)
	world:step(3)
	expect.equal(tally.called.ChangeState, 1)
end

return cases
