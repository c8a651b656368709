--!strict
-- What crosses between the server and its clients, and what a change of owner does to a body.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local ServerStorage = game:GetService("ServerStorage")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")
local UndoLog = require(ReplicatedStorage.Packages.Teeter._Internal.Rig.UndoLog)

type Trial = Trial.Trial
type Rig = Props.Rig

local THROW = Vector3.new(0, 50, -30) -- studs/s
local BESIDE = Vector3.xAxis * 15
local SERVER_STRENGTH = 0.25
local ARGUMENTS = "1 nil nil Workspace nil 6"

local function spell(...: unknown): string
	local words = {}
	for place = 1, select("#", ...) do
		words[place] = tostring((select(place, ...)))
	end
	return table.concat(words, " ")
end

local function limbsOwnedBy(player: Player?, rig: Rig): number
	local count = 0
	for _, limb in rig.Limbs do
		count += if limb.Part:GetNetworkOwner() == player then 1 else 0
	end
	return count
end

-- Throws two dummies alike, and expects the one given to a client to go as far as the other.
local function expectSameThrow(trial: Trial, throw: (rig: Rig, owner: Player?) -> ())
	local player = Link.player(trial, 1)
	local kept, given = Props.keptDummy(trial), Props.createAutomaticDummy(trial, BESIDE)
	local keptFrom, givenFrom = kept.Root.Position, given.Root.Position
	throw(kept, nil)
	throw(given, player)
	task.wait(2)
	local distance = Measure.travel(kept, keptFrom)
	trial.equal("a client owns it", given.Root:GetNetworkOwner() ~= nil, true)
	trial.within("on the server, studs", distance, 8, 60)
	trial.within("handed over", Measure.travel(given, givenFrom), distance * 0.7, distance * 1.3)
end

local function turnNeck(rig: Rig)
	Props.pose(Props.limb(rig, "Neck"), CFrame.Angles(0, 1, 0))
end

local function isNeckTurned(rig: Rig): boolean
	return Measure.angle(Props.limb(rig, "Neck").Joint.Transform.LookVector, -Vector3.zAxis) > 1
end

local function meddle(rig: Rig)
	turnNeck(rig)
	Props.drive(Props.limb(rig, "LeftWrist")).IsKinematic = false
	rig.Humanoid:Move(Vector3.xAxis * 0.2)
end

local function observe(trial: Trial, rig: Rig)
	trial.note("its Transform", isNeckTurned(rig))
	trial.note("its loose joint", not Props.drive(Props.limb(rig, "LeftWrist")).IsKinematic)
	trial.note("MoveDirection", rig.Humanoid.MoveDirection.Magnitude > 0)
	trial.note("FloorMaterial", rig.Humanoid.FloorMaterial.Name)
end

-- The first client changes a dummy that it owns, and then the server or the second client looks.
local function whoSees(name: string, observer: number?): Trial.Check
	return {
		Name = `what {name} sees of an owner's changes`,
		Server = function(trial)
			Link.player(trial, observer or 1)
			local rig = Props.lentDummy(trial, Link.player(trial, 1))
			trial.ask(1, rig.Model, true)
			task.wait(0.5)
			if observer then
				trial.ask(observer, rig.Model, false)
			else
				observe(trial, rig)
			end
		end,
		Client = function(trial, character: Model?, isOwner: boolean)
			if isOwner then
				meddle(Props.rigOf(character))
			else
				observe(trial, Props.rigOf(character))
			end
		end,
	}
end

local checks: { Trial.Check } = {
	{
		Name = "nil gaps among a remote's arguments are kept",
		Server = function(trial)
			local unseen = Instance.new("Folder") -- which must arrive as nil
			UndoLog.add(trial.Log, unseen, ServerStorage)
			local echo = spell(trial.ask(1, 1, nil, nil, workspace, unseen, 6))
			trial.equal("back on the server", echo, ARGUMENTS)
		end,
		Client = function(trial, ...)
			trial.equal("on the client", spell(...), ARGUMENTS)
			return ...
		end,
	},
	{
		Name = "the server's drive settings replicate, and its Transform does not",
		Server = function(trial)
			local rig = Props.dummy(trial)
			Props.drive(Props.limb(rig, "Neck")).AngularStrength = SERVER_STRENGTH
			Props.simulate(0.5, function()
				turnNeck(rig)
			end)
			trial.ask(1, rig.Model)
		end,
		Client = function(trial, character: Model?)
			local rig = Props.rigOf(character)
			local neck = Props.drive(Props.limb(rig, "Neck"))
			trial.equal("strength", neck.AngularStrength, SERVER_STRENGTH)
			trial.equal("Transform arrived", isNeckTurned(rig), false)
		end,
	},
	whoSees("the server", nil),
	whoSees("a second client", 2),
	{
		Name = "every limb of a limp NPC goes to its new owner",
		Server = function(trial)
			local player, rig = Link.player(trial, 1), Props.dummy(trial)
			Props.collapse(trial, rig)
			rig.Root:SetNetworkOwner(player)
			task.wait(1.5)
			trial.equal("limbs", limbsOwnedBy(player, rig), #rig.Limbs)
			local from = rig.Root.Position
			rig.Root:ApplyImpulse(THROW * 10)
			task.wait(1)
			trial.note("moved by the server's impulse, studs", Measure.travel(rig, from))
		end,
	},
	{
		Name = "a throw by Teeter.Ragdoll survives the hand-over to a client",
		Server = function(trial)
			expectSameThrow(trial, function(rig)
				Teeter.Ragdoll(rig.Model, { Velocity = THROW, Duration = 0 })
			end)
		end,
	},
	{
		Name = "a body in flight keeps its velocity when handed to a client",
		Server = function(trial)
			expectSameThrow(trial, function(rig, owner)
				Props.collapse(trial, rig)
				Props.throw(rig, THROW)
				task.wait(0.1)
				rig.Root:SetNetworkOwner(owner)
			end)
		end,
	},
	{
		Name = "a limp NPC outlasts an owner who leaves",
		Server = function(trial)
			local player = Link.player(trial, 2)
			local avatar, rig = Props.avatarOf(trial, player), Props.createAutomaticDummy(trial)
			avatar.Model:PivotTo(rig.Root.CFrame + BESIDE) -- the nearest player drives
			task.wait(1)
			local expectRecovery = Measure.watch(trial, rig)
			Teeter.Ragdoll(rig.Model, { Duration = 3 })
			task.wait(1)
			trial.equal("limbs that the second client owns", limbsOwnedBy(player, rig), #rig.Limbs)
			player:Kick("The self-test is checking what happens when an owner leaves.")
			expectRecovery()
		end,
	},
}

return checks
