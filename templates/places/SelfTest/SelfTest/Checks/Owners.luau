--!strict
-- What the peer that simulates a body can do by itself, and what the server learns of it.

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")

local Internal = ReplicatedStorage.Packages.Teeter._Internal
local Ownership = require(Internal.Rig.Ownership)
local RagdollMass = require(Internal.Rig.RagdollMass)
local RootControl = require(Internal.Rig.RootControl)
local UndoLog = require(Internal.Rig.UndoLog)

type Trial = Trial.Trial
type Rig = Props.Rig

local THROW = Vector3.new(20, 60, 0) -- studs/s
local NEAR_SPAWN = Vector3.zAxis * 25 -- from the station
local AUTOMATIC_OWNER_TIMEOUT = 5 -- seconds

local function launch(rig: Rig)
	rig.Humanoid:ChangeState(Enum.HumanoidStateType.Physics)
	task.wait(0.1)
	Props.throw(rig, THROW)
end

local function anatomyActs(trial: Trial, rig: Rig)
	local elbow, anatomy = Props.freeLocally(rig, "LeftElbow", 0), Props.anatomyOf(rig)
	task.wait(0.1)
	local before, weights = Measure.mass(rig), 0
	for _, link in anatomy.Links do
		weights += link.Ballast.Weight
	end
	RagdollMass.addWeights(trial.Log, rig, anatomy)
	for _, spring in workspace.Terrain:GetDescendants() do
		if spring:IsA("TorsionSpringConstraint") then -- Teeter's are too soft to lift a forearm
			spring.Stiffness, spring.Damping, spring.MaxTorque = 1000, 40, 5000
		end
	end
	task.wait(1)
	local rest = math.deg(anatomy.Links[elbow.Index + 1].Spring.RestPitch)
	trial.within("mass added", Measure.mass(rig) - before, weights * 0.95, weights * 1.05)
	trial.within("elbow, deg", Measure.flexion(elbow), rest - 20, rest + 10)
end

local function touches(trial: Trial, rig: Rig)
	local touched = false
	launch(rig)
	task.wait(0.1)
	for _, limb in rig.Limbs do
		local connection = limb.Part.Touched:Connect(function(other)
			touched = touched or (limb.Part.CanCollide and other.Name == "Floor")
		end)
		UndoLog.listen(trial.Log, connection)
	end
	task.wait(1.5)
	trial.equal("the landing was felt", touched, true)
end

local checks: { Trial.Check } = {
	{
		Name = "GetNetworkOwner shows a change at once",
		Server = function(trial)
			local player, root = Link.player(trial, 1), Props.dummy(trial).Root
			root:SetNetworkOwner(player)
			trial.equal("given", root:GetNetworkOwner() == player, true)
			root:SetNetworkOwner(nil)
			trial.equal("taken back", root:GetNetworkOwner() == nil, true)
		end,
	},
	{
		Name = "a velocity write takes an automatically owned NPC, and leaves it automatic",
		Server = function(trial)
			Props.avatarOf(trial, Link.player(trial, 1))
			local root = Props.createAutomaticDummy(trial, NEAR_SPAWN).Root
			local function isClientOwned(): boolean
				return root:GetNetworkOwner() ~= nil
			end
			if not Trial.waitFor(AUTOMATIC_OWNER_TIMEOUT, isClientOwned) then
				trial.skip("the engine gave the dummy to no client")
			end
			Ownership.take(root)
			task.wait(1)
			trial.equal("on a client after 1 s", isClientOwned(), false)
			trial.equal("automatic", root:GetNetworkOwnershipAuto(), true)
		end,
	},
	{
		Name = "an owner's Humanoid state and velocity reach the server",
		Server = function(trial)
			local rig, fastest = Props.lentDummy(trial, Link.player(trial, 1)), 0
			trial.ask(1, rig.Model)
			Props.simulate(1, function()
				fastest = math.max(fastest, rig.Root.AssemblyLinearVelocity.X)
			end)
			trial.equal("state", rig.Humanoid:GetState().Name, "Physics")
			trial.within("speed, studs/s", fastest, THROW.X * 0.7, THROW.X * 1.3)
		end,
		Client = function(_, character: Model?)
			launch(Props.rigOf(character))
		end,
	},
	{
		Name = "ChangeState works on a body that was anchored after it arrived",
		Server = function(trial)
			local rig = Props.dummy(trial)
			local humanoid = rig.Humanoid
			rig.Root.Anchored = true
			humanoid:ChangeState(Enum.HumanoidStateType.Physics)
			task.wait(0.3)
			trial.equal("state", humanoid:GetState().Name, "Physics")
			RootControl.wake(humanoid)
			task.wait(0.3)
			trial.equal("limp after waking", RootControl.isAsleep(humanoid), false)
		end,
	},
	{
		Name = "an owner can loosen a joint before the server",
		Server = function(trial)
			local player = Link.player(trial, 1)
			local rig = Props.lentDummy(trial, player)
			trial.ask(1, rig.Model)
			local elbow = Props.free(rig, "LeftElbow", 0.2)
			rig.Root:SetNetworkOwner(player) -- as Teeter does, since the new assembly is automatic
			task.wait(1)
			trial.equal("still the owner's", elbow.Part:GetNetworkOwner() == player, true)
			trial.within("on the server afterwards", Measure.flexion(elbow), 75, 100)
		end,
		Client = function(trial, character: Model?)
			local rig = Props.rigOf(character)
			local elbow = Props.free(rig, "LeftElbow", 0.2)
			Props.flex(elbow)
			trial.equal("loose joints", Measure.loose(rig), 1)
			trial.within("elbow, deg", Measure.flexion(elbow), 75, 100)
		end,
	},
	{
		Name = "one frame of FallingDown stops a player's tracks",
		Server = function(trial)
			local rig = Props.avatarOf(trial, Link.player(trial, 1))
			if trial.ask(1) == 0 then
				trial.skip(Props.NEEDS_TRACK)
			end
			local expectRecovery = Measure.watch(trial, rig)
			Teeter.Ragdoll(rig.Model, { Duration = 2 })
			task.wait(1)
			trial.equal("tracks playing while down", trial.ask(1), 0)
			expectRecovery()
			trial.within("afterwards", trial.ask(1), 1, math.huge)
		end,
		Client = function(trial)
			return #Props.tracksOf(Props.avatarOf(trial, Players.LocalPlayer))
		end,
	},
}

-- Twice, each time on a dummy that the server made: once kept there, and once given to a client.
-- The server first loosens `looseJoint`, if given, so that the client owns that limb's assembly too.
local function onEachOwner(name: string, work: (trial: Trial, rig: Rig) -> (), looseJoint: string?)
	table.insert(checks, {
		Name = `{name}, on the server`,
		Server = function(trial: Trial)
			work(trial, Props.dummy(trial))
		end,
	})
	table.insert(checks, {
		Name = `{name}, on a client`,
		Server = function(trial: Trial)
			local player, rig = Link.player(trial, 1), Props.dummy(trial)
			if looseJoint then
				Props.free(rig, looseJoint, 0)
			end
			rig.Root:SetNetworkOwner(player)
			task.wait(0.5)
			trial.ask(1, rig.Model)
		end,
		Client = function(trial: Trial, character: Model?)
			work(trial, Props.rigOf(character))
		end,
	})
end

onEachOwner("weights and springs under a Camera are simulated", anatomyActs, "LeftElbow")
onEachOwner("Touched fires for the owner", touches)

return checks
