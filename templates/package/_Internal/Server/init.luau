--!strict
-- The server's side of Teeter: it owns every state, verdict and deadline.

local CollectionService = game:GetService("CollectionService")
local Players = game:GetService("Players")

local Characters = require("./Runtime/Characters")
local Clones = require("@self/Clones")
local Deaths = require("@self/Deaths")
local Drivers = require("@self/Drivers")
local Events = require("./Runtime/Events")
local Hits = require("@self/Hits")
local Holds = require("@self/Holds")
local HumanoidRestore = require("@self/HumanoidRestore")
local Inbox = require("@self/Inbox")
local Lifecycle = require("./Playback/Lifecycle")
local LongFalls = require("@self/LongFalls")
local Looking = require("./Model/Character/Looking")
local Lookouts = require("@self/Lookouts")
local Loop = require("./Playback/Loop")
local Modes = require("./Model/Character/Modes")
local Outbox = require("@self/Outbox")
local Polling = require("@self/Polling")
local Probes = require("./Rig/Probes")
local Reactions = require("./Model/Character/Reactions")
local Reentrancy = require("./Runtime/Reentrancy")
local Rig = require("./Rig")
local Roster = require("@self/Roster")
local Rulebook = require("./Tuning/Rulebook")
local Step = require("./Model/Character/Step")
local Time = require("./Runtime/Time")
local Transitions = require("@self/Transitions")
local Update = require("./Playback/Update")
local Watching = require("@self/Watching")

type Record = Characters.Record

local function step(record: Record, now: number)
	local character = record.Character
	if Characters.isIdle(record) then
		if record.Lease then
			HumanoidRestore.finishLease(record, record.Lease, now)
		end
		return
	end
	if record.Holds then
		Holds.review(record, now)
	end
	local facts, rig = Update.factsOf(record, now), record.Rig
	if rig and record.Setup and record.Setup.Rig ~= rig then
		Transitions.arrange(record, now) -- its limbs or its size have changed
		Transitions.handOver(record)
	end
	if rig then
		Transitions.review(record, rig, now)
		HumanoidRestore.update(record, Drivers.leaseOf(record, now), now)
	end
	if character.Aloft then
		LongFalls.readGround(record)
	elseif rig and Step.needsRoom(character, now) then
		Probes.readRoom(facts, rig)
	end
	facts.ServerDrives = record.Driver == nil
	if rig and Looking.needsLook(character, now) then
		Transitions.apply(record, Lookouts.look(record, rig, facts, now), now)
	end
	local events = Step.step(character, facts, Rulebook.current, now)
	if #events > 0 then
		Transitions.apply(record, events, now)
	end
	if character.Mode == Modes.Mode.Frozen then
		Polling.add(record)
	end
end

local function abandon(record: Record)
	local now = Time.now()
	Transitions.apply(record, Reactions.leave(record.Character, now), now)
	Lifecycle.release(record)
end

-- A clone has its original's tag. One of a corpse is left lying until Teeter is called on it.
local function restoreIfClone(model: Instance)
	local isLiving = model:IsA("Model") and not Rig.isDead(model:FindFirstChildOfClass("Humanoid"))
	if isLiving and Clones.identify(model :: Model) == "Clone" then
		Reentrancy.turn(Roster.recordOf(model :: Model), Roster.claim)
	end
end

local function queueCloneMark(record: Record)
	Events.write(function()
		Clones.mark(record)
	end)
end

local function reconnectRecord(record: Record)
	if record.Core then
		Hits.connectPool(record, record.Core)
		Outbox.poolChanged(record) -- no change to it is sent while it is saved
	end
	if record.Character.Settings then
		Deaths.reconfigureOne(record)
		Watching.reconfigure(record.Model)
	end
end

local function restoreAfterLateFall(model: Model)
	if model:IsDescendantOf(workspace) then
		Reentrancy.turn(Roster.recordOf(model), HumanoidRestore.scheduleRestore, Time.now())
	end
end

local function start(remote: RemoteEvent)
	remote.OnServerEvent:Connect(Inbox.receive)
	CollectionService:GetInstanceAddedSignal(Clones.TAG):Connect(restoreIfClone)
	CollectionService:GetInstanceRemovedSignal(Clones.TAG):Connect(Outbox.recordPoseEnd)
	Reentrancy.onRigWritten, Roster.onLoaded = queueCloneMark, reconnectRecord
	local function sendMessages()
		Outbox.send(remote)
	end
	HumanoidRestore.onLateFall, HumanoidRestore.flushMessages = restoreAfterLateFall, sendMessages
	Players.PlayerRemoving:Connect(function(player)
		Inbox.dismiss(player)
		Outbox.dismiss(player)
		Drivers.dismiss(player)
	end)
	Loop.start({
		step = step,
		abandon = abandon,
		sendImpact = Outbox.impact,
		send = sendMessages,
	})
end

return table.freeze({ start = start })
