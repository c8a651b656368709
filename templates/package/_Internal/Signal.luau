--!strict
-- A signal in plain Luau, so that arguments arrive as they were sent and nothing needs an Instance.
-- Whoever holds one can listen to it. Only code that holds this module can fire it.

--[=[
	@interface Connection
	@within Signal
	.Connected boolean
	.Disconnect (self) -> ()
]=]
export type Connection = {
	Connected: boolean,
	Disconnect: (self: Connection) -> (),
}

--[=[
	@class Signal

	Has the `Connect`, `Once` and `Wait` of an RBXScriptSignal. Listeners start at once, in the order
	they were connected, each in its own thread: one that throws or yields holds up no other.
]=]
export type Signal<T...> = {
	Connect: (self: Signal<T...>, listener: (T...) -> ()) -> Connection,
	Once: (self: Signal<T...>, listener: (T...) -> ()) -> Connection,
	Wait: (self: Signal<T...>) -> T...,
}

type Listener = (...any) -> ()
type Link = { Connected: boolean, _signal: Private, _listener: Listener }
-- `_links` is replaced and never changed, so a fire in progress keeps the list that it began with.
type Private = { _links: { Link } }

local function resume(runner: Listener | thread, ...: any)
	local thread = if type(runner) == "thread" then runner else coroutine.create(runner)
	local ok, message = coroutine.resume(thread, ...)
	if not ok then
		warn(debug.traceback(thread, tostring(message)))
	end
end

-- Outside Roblox there may be no task library.
local start: any = if task then task.spawn :: any else resume

local Link = {}
Link.__index = Link

function Link.Disconnect(self: Link)
	if self.Connected then
		self.Connected = false
		local links = table.clone(self._signal._links)
		table.remove(links, table.find(links, self))
		self._signal._links = links
	end
end

local function connect(signal: Private, listener: Listener): Link
	local link: any =
		setmetatable({ Connected = true, _signal = signal, _listener = listener }, Link)
	local links = table.clone(signal._links)
	table.insert(links, link)
	signal._links = links
	return link
end

local function connectOnce(signal: Private, listener: Listener): Link
	local link: Link
	link = connect(signal, function(...)
		Link.Disconnect(link)
		listener(...)
	end)
	return link
end

local function checkListener(method: string, listener: unknown)
	if type(listener) ~= "function" then
		error(`expected signal:{method}(function), with a colon; got {typeof(listener)}`, 3)
	end
end

local Methods = {}
Methods.__index = Methods

function Methods.Connect(self: Private, listener: Listener): Link
	checkListener("Connect", listener)
	return connect(self, listener)
end

function Methods.Once(self: Private, listener: Listener): Link
	checkListener("Once", listener)
	return connectOnce(self, listener)
end

function Methods.Wait(self: Private): ...any
	local waiting = coroutine.running()
	connectOnce(self, function(...)
		-- The thread may have been cancelled meanwhile.
		if coroutine.status(waiting) == "suspended" then
			start(waiting, ...)
		end
	end)
	return coroutine.yield()
end

local function fire(signal: Private, ...: any)
	for _, link in signal._links do
		if link.Connected then
			start(link._listener, ...)
		end
	end
end

local Signal = {}

--- A signal with no listeners: `local fell: Signal.Signal<Model> = Signal.new()`.
function Signal.new<T...>(): Signal<T...>
	return setmetatable({ _links = {} }, Methods) :: any
end

--- Starts every listener that is connected now and still is when its turn comes.
Signal.fire = (fire :: any) :: <T...>(signal: Signal<T...>, T...) -> ()

--- Disconnects every listener.
function Signal.clear<T...>(signal: Signal<T...>)
	local private: Private = signal :: any
	for _, link in private._links do
		link.Connected = false
	end
	private._links = {}
end

function Signal.hasListeners<T...>(signal: Signal<T...>): boolean
	local private: Private = signal :: any
	return private._links[1] ~= nil
end

return table.freeze(Signal)
