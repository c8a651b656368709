--!strict
-- A client's side of Teeter: it draws every reaction, and drives those that it is given.

local CollectionService = game:GetService("CollectionService")

local ArrivalPoses = require("@self/ArrivalPoses")
local Events = require("./Runtime/Events")
local Inbox = require("@self/Inbox")
local Loop = require("./Playback/Loop")
local Outbox = require("@self/Outbox")

local function start(remote: RemoteEvent)
	ArrivalPoses.start()
	CollectionService:GetInstanceAddedSignal(Events.TAG):Connect(Inbox.catchUp)
	Loop.start({
		step = Outbox.step,
		abandon = Inbox.drop,
		sendImpact = Outbox.impact,
		send = function()
			Outbox.send(remote)
		end,
	})
	remote.OnClientEvent:Connect(Inbox.receive)
end

return table.freeze({ start = start })
